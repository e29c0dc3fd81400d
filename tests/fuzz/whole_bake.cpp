#include "fuzz/whole_bake.hpp"

#include "leafwrap/core/error.hpp"
#include "leafwrap/formats/open.hpp"
#include "leafwrap/formats/raw/raw.hpp"
#include "leafwrap/pipeline/bake.hpp"

namespace leafwrap::test {
namespace {

/// On the heap at its exact size, so that the sanitizer sees a read past the end.
Bytes exact_copy(std::string_view text) {
    const auto owner = std::make_shared<const std::vector<char>>(text.begin(), text.end());
    return {owner, *owner};
}

struct Settings {
    Operation operation = Operation::wrap;
    Options options;
};

Settings settings_for(std::size_t length) {
    Settings settings;
    StageOptions& stages = settings.options.stages;
    // A cheap field leaves the time to the parsers.
    stages.proxy = length % 5 == 0 ? ProxyKind::automatic : ProxyKind::sphere;
    stages.segments = 6;
    stages.transfer.softness = stages.volume.blur = 0.2F;
    if (length % 2 == 1) {
        settings.options.survey.foliage = {"*"};
        stages.backfaces = Backfaces::duplicate;
    }
    switch (length / 2 % 4) {
    case 1:
        stages.pack = Pack::smooth;
        stages.overwrite = {"uv"};
        break;
    case 2:
        settings.operation = Operation::outline;
        stages.pack_into = "ba";
        stages.overwrite = {"color"};
        break;
    default:
        break;
    }
    return settings;
}

std::string extension_of(std::string_view parser, const Bytes& bytes) {
    return parser == "gltf" && as_text(bytes).starts_with("glTF")
               ? ".glb"
               : "." + std::string(parser.substr(0, parser.find('-')));
}

std::unique_ptr<Document> open(std::string_view parser, const Bytes& bytes, const Bytes& side) {
    if (parser == "layout") {
        return read_raw(bytes, *parse_raw_layout(as_text(side)));
    }
    return open_document(bytes, extension_of(parser, bytes), [side](const std::string& /*path*/) {
        return side.empty() ? std::nullopt : std::optional(side);
    });
}

Edits edits_for(const Document& document, const Settings& settings) {
    return bake({{{.scene = document.scene()}}}, settings.operation, settings.options)
        .files[0]
        .edits;
}

} // namespace

std::string whole_bake(std::string_view parser, std::string_view input) {
    const std::size_t mark = std::min(input.find(side_file_mark), input.size());
    const Bytes bytes = exact_copy(input.substr(0, mark));
    Bytes side = exact_copy(input.substr(std::min(mark + side_file_mark.size(), input.size())));
    const Settings settings = settings_for(input.size());
    const WriteOptions options{.extension = extension_of(parser, bytes),
                               .name_buffer = [](const Rope& /*content*/) { return "out.bin"; }};
    Written written;
    try {
        const auto document = open(parser, bytes, side);
        document->references();
        const Edits edits = edits_for(*document, settings);
        if (edits.empty()) {
            return {};
        }
        written = document->write(edits, options);
    } catch (const Error&) {
        return {};
    }
    try {
        side = written.buffer_name.empty() ? side : flatten(written.buffer);
        const auto again = open(parser, flatten(written.content), side);
        return again->scene().format.holds_stamp && again->scene().stamp.empty()
                   ? "the stamp was lost"
                   : "";
    } catch (const Error& error) {
        return std::string("the baked file cannot be read: ") + error.what();
    }
}

} // namespace leafwrap::test
