#include "console.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/core/platform.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace leafwrap::cli {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// The size of the control character that starts the text, or 0: C0, C1 and those of text
/// direction.
std::size_t control_size(std::string_view text) {
    const auto within = [&](std::string_view low, std::string_view high) {
        const std::string_view start = text.substr(0, low.size());
        return start >= low && start <= high;
    };
    if (static_cast<unsigned char>(text[0]) < ' ' || text[0] == '\x7F') {
        return 1;
    }
    if (within("\xC2\x80", "\xC2\x9F")) {
        return 2;
    }
    // NOLINTNEXTLINE(misc-misleading-bidirectional): these are the characters to be found.
    return within("\xE2\x80\xA8", "\xE2\x80\xAE") || within("\xE2\x81\xA6", "\xE2\x81\xA9") ? 3 : 0;
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = control_size(text);
        for (const char byte : text.substr(0, size)) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        if (size == 0) {
            result += text[0];
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

void print_data(std::string_view text) {
    const bool written =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    // A reader such as `head` has had all that it wants.
    if (!written && errno != EPIPE) {
        fail(Error::Kind::output, "stdout cannot be written; check where it leads");
    }
}

Console::Console(Verbosity verbosity)
    : verbosity_(verbosity),
      columns_(variable("TERM") == "dumb" ? 0 : platform::terminal_columns()),
      has_color_(columns_ > 0 && variable("NO_COLOR").empty()),
      logger_(
          std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
    logger_->set_pattern("%v");
    logger_->set_level(verbosity == Verbosity::quiet ? spdlog::level::err : spdlog::level::info);
}

std::string Console::painted(std::string_view text, Color color) const {
    return has_color_ && color != Color::plain
               ? fmt::format("\x1B[{}m{}\x1B[0m", static_cast<int>(color), text)
               : std::string(text);
}

void Console::log(int level, const std::string& text) {
    const std::string bar = bar_;
    draw_bar({});
    logger_->log(static_cast<spdlog::level::level_enum>(level), spdlog::string_view_t(text));
    draw_bar(bar);
}

void Console::error(std::string_view text) {
    log(spdlog::level::err, painted("error: ", Color::red) + printable(text));
}

void Console::warning(std::string_view text) {
    log(spdlog::level::warn, painted("warning: ", Color::yellow) + printable(text));
}

void Console::line(std::string_view label, Color color, std::string_view text) {
    log(spdlog::level::info, painted(fmt::format("{:<11}", label), color) + printable(text));
}

void Console::line(std::string_view text) { log(spdlog::level::info, printable(text)); }

void Console::draw_bar(std::string bar) {
    if (bar != bar_) {
        // Spaces wipe the old bar, so that NO_COLOR leaves no escape code at all.
        const std::string text = fmt::format("\r{:{}}\r{}", "", bar_.size(), bar);
        std::fputs(text.c_str(), stderr);
        bar_ = std::move(bar);
    }
}

void Console::progress(std::size_t done, std::size_t total) {
    if (columns_ == 0 || verbosity_ == Verbosity::quiet || done == total) {
        draw_bar({});
        return;
    }
    const std::size_t width = std::clamp(columns_ - 20, 1, 40);
    draw_bar(
        fmt::format("[{:.<{}}] {}/{}", std::string(width * done / total, '#'), width, done, total));
}

} // namespace leafwrap::cli
