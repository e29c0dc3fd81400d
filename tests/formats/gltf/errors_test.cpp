// Bad input gets an Error that names the cause, before memory is taken for it.
#include "checks.hpp"
#include "layouts.hpp"
#include "leafwrap/core/limits.hpp"
#include "support/shapes.hpp"

#include <gmock/gmock.h>

namespace leafwrap::test {
namespace {

using testing::HasSubstr;

std::string read_failure(const Bytes& file, Error::Kind kind = Error::Kind::input) {
    return failure([&] { scene_of(file); }, kind);
}

Builder changed(const std::string& layout, const std::string& pointer, const Json& value) {
    Builder tree = layouts().at(layout);
    tree.json[Json::json_pointer(pointer)] = value;
    return tree;
}

/// Fails with anything but an Error. What can be read and edited can be read again.
void try_to_bake(const Bytes& file) {
    Bytes baked;
    try {
        const Scene scene = scene_of(file);
        std::vector<MeshEdit> edits;
        edits.reserve(scene.meshes.size());
        for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
            edits.push_back(with_twins(scene, mesh));
        }
        baked = write(file, edits);
        EXPECT_EQ(scene_of(plain_glb(file, nullptr)).parts.size(), scene.parts.size());
    } catch (const Error&) {
        return;
    }
    EXPECT_EQ(read_failure(baked), "no Error");
}

TEST(GltfErrors, EachFaultIsNamed) {
    const std::string stream = "/bufferViews/0/extensions/EXT_meshopt_compression";
    const std::vector<std::tuple<std::string, std::string, Json, std::string>> faults = {
        {"plain", "/asset/version", "1.0", "export it as glTF 2.0"},
        {"plain", "/asset/minVersion", "2.1", "version '2.1'"},
        {"plain", "/buffers/0/uri", "gone.bin", "'gone.bin' is missing"},
        {"plain", "/buffers/0/uri", "https://example.invalid/a.bin", "not a local file"},
        {"plain", "/buffers/0/uri", "data:;base64,*", "not valid base64"},
        {"plain", "/buffers/0/byteLength", 1e9, "cut short"},
        {"plain", "/bufferViews/0/byteLength", 1e9, "past the end of its buffer"},
        {"plain", "/bufferViews/0/byteOffset", -4, "'byteOffset' is out of range"},
        {"plain", "/bufferViews/0/byteStride", 4, "do not fit"},
        {"plain", "/accessors/1/count", 4e9, "do not fit"},
        {"plain", "/accessors/1/count", 1e30, "'count' is out of range"},
        {"plain", "/accessors/0/count", 3, "45 positions but 3 of NORMAL"},
        {"plain", "/accessors/1/bufferView", nullptr, "has no data"},
        {"plain", "/accessors/1/type", "VEC2", "'POSITION' has the wrong type"},
        {"plain", "/accessors/1/componentType", 5130, "no 'componentType'"},
        {"plain", "/accessors/3/componentType", i16, "not unsigned integers"},
        {"plain", "/accessors/3/bufferView", 1, "index out of range"},
        {"plain", "/meshes/1/primitives/0/material", 9, "'material' has an index out of range"},
        {"plain", "/nodes/0/children", {0}, "cycle"},
        {"plain", "/nodes/0/scale", {1, 1}, "has 2 numbers, not 3"},
        {"plain", "/nodes/0/scale", {1, 1, 1e300}, "node 'bark' has a transform"},
        {"plain", "/nodes", "none", "not of type array"},
        {"sparse", "/accessors/6/sparse/indices/bufferView", 0, "index out of range"},
        {"draco", "/accessors/3/count", 3, "do not match its accessors"},
        {"draco", "/bufferViews/0/byteLength", 20, "Draco data is damaged"},
        {"meshopt", stream + "/count", 1e9, "data is damaged"},
        {"meshopt", stream + "/byteStride", 6, "data is damaged"}};
    for (const auto& [layout, pointer, value, message] : faults) {
        EXPECT_THAT(read_failure(changed(layout, pointer, value).glb()), HasSubstr(message))
            << pointer;
    }
}

TEST(GltfErrors, TextThatIsNoGltf) {
    EXPECT_THAT(read_failure(to_bytes(R"({"asset":{"vers)")), HasSubstr("cut short or invalid"));
    EXPECT_THAT(read_failure(to_bytes("[]")), HasSubstr("no 'asset'"));
    EXPECT_THAT(read_failure(to_bytes(std::string("\xFF\xFE{\0", 4))), HasSubstr("UTF-16"));
}

TEST(GltfErrors, APositionThatIsNoNumber) {
    Builder tree = plain_tree();
    tree.bin.replace(tree.json["bufferViews"][5]["byteOffset"].get<std::size_t>(), 4, 4, '\xFF');
    EXPECT_THAT(read_failure(tree.glb()), HasSubstr("'leaves' has a position that is NaN"));
}

TEST(GltfErrors, AGlbThatIsCutAnywhere) {
    const Bytes file = plain_tree().glb();
    for (std::size_t size = 1; size < file.size(); size += 1 + size / 8) {
        EXPECT_THAT(read_failure(file.slice(0, size)), HasSubstr("cut short")) << size;
    }
}

TEST(GltfErrors, AnExtensionThatPointsIntoABufferIsRefused) {
    Builder tree = changed("plain", "/extensions/VENDOR_blob", {{"buffer", 0}});
    tree.use_extension("VENDOR_blob");
    const Bytes file = tree.glb();
    EXPECT_THAT(failure([&] { write(file, {with_twins(scene_of(file))}); }, Error::Kind::refused),
                HasSubstr("straight into a buffer"));
}

TEST(GltfLimits, DeclaredSizesAreRefusedBeforeAnythingIsDecoded) {
    const auto past = [](const Builder& tree) {
        return read_failure(tree.glb(), Error::Kind::limit);
    };
    EXPECT_THAT(past(changed("draco", "/accessors/3/count", 3e8)), HasSubstr("triangles"));
    EXPECT_THAT(past(changed("draco", "/accessors/1/count", 2e8)), HasSubstr("vertices"));
    EXPECT_THAT(past(changed("morphed", "/accessors/13/count", 1e12)), HasSubstr("inflated"));

    Builder repeated = plain_tree(8000);
    Json& primitives = repeated.json["meshes"][1]["primitives"];
    primitives = std::vector<Json>(limits::triangles / 16000 + 1, primitives[0]);
    EXPECT_THAT(past(repeated), HasSubstr("triangles"));
}

TEST(GltfLimits, NestingIsBounded) {
    EXPECT_THAT(read_failure(to_bytes(std::string(100000, '[')), Error::Kind::limit),
                HasSubstr("nested JSON"));
    Builder chain = plain_tree();
    for (std::size_t node = 2; node < limits::nesting + 2; ++node) {
        chain.add("nodes", {{"children", {node - 1}}});
    }
    EXPECT_THAT(read_failure(chain.glb(), Error::Kind::limit), HasSubstr("nested nodes"));
}

std::size_t pick(Random& random, std::size_t count) {
    return static_cast<std::size_t>(random.between(0, static_cast<float>(count))) % count;
}

TEST(GltfMutation, AnyValueAnywhereInTheJson) {
    const Json values =
        Json::parse(R"([null, 0, 1, 2, 5, 48, -1, 0.5, 4e9, 5121, "", true, [], {}])");
    Random random(1);
    for (const auto& [name, tree] : layouts()) {
        const Stored baked(write(tree.glb(), {with_twins(scene_of(tree.glb()))}));
        for (const Builder& source : {tree, Builder{baked.json, baked.bin}}) {
            const Json flat = source.json.flatten();
            for (int round = 0; round < 60; ++round) {
                Json::json_pointer place(std::next(flat.begin(), pick(random, flat.size())).key());
                place = round % 3 == 0 ? place.parent_pointer() : place;
                Builder mutant = source;
                mutant.json[place] = values[pick(random, values.size())];
                SCOPED_TRACE(name + place.to_string() + " = " + mutant.json[place].dump());
                if (!place.to_string().starts_with("/buffers") || round % 3 != 0) {
                    try_to_bake(mutant.glb());
                }
            }
        }
    }
}

TEST(GltfMutation, AnyByteOfTheData) {
    Random random(2);
    for (const char* layout : {"plain", "sparse", "meshopt"}) {
        for (int round = 0; round < 100; ++round) {
            Builder mutant = layouts().at(layout);
            mutant.bin[pick(random, mutant.bin.size())] = static_cast<char>(pick(random, 256));
            try_to_bake(mutant.glb());
        }
    }
}

} // namespace
} // namespace leafwrap::test
