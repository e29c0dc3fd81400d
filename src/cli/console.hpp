#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace spdlog {
class logger;
}

namespace leafwrap::cli {

enum class Verbosity : std::uint8_t { quiet, normal, verbose };
/// The values are the terminal's codes.
enum class Color : std::uint8_t { plain = 0, dim = 2, red = 31, green = 32, yellow = 33 };

/// Text with its control characters spelled out, so that a name cannot drive the terminal.
std::string printable(std::string_view text);

/// Writes data to stdout. Throws an output Error.
void print_data(std::string_view text);

/// The log on stderr, with a progress bar below it on a terminal. Text is made printable.
class Console {
public:
    explicit Console(Verbosity verbosity = Verbosity::normal);

    bool is_verbose() const { return verbosity_ == Verbosity::verbose; }

    void error(std::string_view text);
    void warning(std::string_view text);
    /// A line that starts with a label in a column of its own.
    void line(std::string_view label, Color color, std::string_view text);
    void line(std::string_view text);

    /// The bar goes once all is done.
    void progress(std::size_t done, std::size_t total);

private:
    std::string painted(std::string_view text, Color color) const;
    void log(int level, const std::string& text);
    void draw_bar(std::string bar);

    Verbosity verbosity_;
    int columns_;
    bool has_color_;
    std::string bar_;
    std::shared_ptr<spdlog::logger> logger_;
};

} // namespace leafwrap::cli
