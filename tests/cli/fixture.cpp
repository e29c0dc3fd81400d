#include "fixture.hpp"

#include "leafwrap/formats/gltf/gltf.hpp"
#include "leafwrap/formats/obj/obj.hpp"
#include "support/shapes.hpp"

namespace leafwrap::test {
namespace {

constexpr std::size_t cards = 150;

} // namespace

std::string tree_glb(std::uint64_t seed) {
    return std::string(as_text(create_glb(random_tree(seed, cards))));
}

std::string pole_glb() {
    Scene scene;
    scene.format.v_points_down = true;
    add_part(scene, "pole", trunk());
    return std::string(as_text(create_glb(scene)));
}

std::string tree_obj(const std::string& mtl) {
    return fmt::format("mtllib {}\nusemtl plant\n{}", mtl,
                       as_text(create_obj(random_tree(1, cards))));
}

Json Cli::report_of(Words words) const {
    words.insert(words.end(), {"--report", "-"});
    return Json::parse(leafwrap(words).out);
}

Words Cli::statuses(const Words& words) const {
    Words found;
    const Json report = report_of(words);
    for (const Json& asset : report["assets"]) {
        found.push_back(asset["status"]);
    }
    return found;
}

Words Cli::names_in(std::string_view folder) const {
    Words names;
    for (const auto& file : scratch.files(folder)) {
        if (file.first != ".leafwrap-cache") {
            names.push_back(file.first);
        }
    }
    return names;
}

void Cli::write_gltf(const std::string& name, const std::string& texture,
                     std::uint64_t seed) const {
    const fs::path buffer = from_utf8(name).replace_extension(".bin");
    const auto document = read_gltf(to_bytes(tree_glb(seed)), {});
    const Written written =
        document->write({}, {.extension = ".gltf",
                             .name_buffer = [&](const Rope&) { return utf8(buffer.filename()); }});
    Json json = Json::parse(as_text(flatten(written.content)));
    json["images"] = {{{"uri", texture}}};
    scratch.write(name, json.dump());
    scratch.write(utf8(buffer), as_text(flatten(written.buffer)));
}

std::string Cli::follow(const std::string& gltf, const std::string& list) const {
    const std::string uri = read_json(gltf)[list][0]["uri"];
    return read_text((scratch / gltf).parent_path() / from_utf8(uri));
}

} // namespace leafwrap::test
