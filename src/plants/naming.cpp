#include "naming.hpp"

#include "leafwrap/core/glob.hpp"

#include <algorithm>

namespace leafwrap::plants {
namespace {

/// Joints with anatomical names that make a skeleton. A plant's wind rig has none.
constexpr std::ptrdiff_t skeleton_bones = 3;

std::string_view file_stem(std::string_view path) {
    path.remove_prefix(path.find_last_of("/\\") + 1);
    return path.substr(0, path.rfind('.'));
}

bool is_green(Words words) {
    return words.names_plant() || words.has(Word::leaf, Word::crown, Word::bloom, Word::limb);
}

/// What one name says. Where it says two things ("door leaf", "tree house"), it says less.
Hint hint_of(Words words, bool on_tree) {
    if (words.has(Word::leaf) || (on_tree && words.has(Word::crown))) {
        return words.has(Word::wood, Word::setting, Word::foreign) ? Hint::plant : Hint::leaf;
    }
    if (words.has(Word::wood)) {
        return Hint::wood;
    }
    if (words.has(Word::foreign)) {
        return is_green(words) ? Hint::none : Hint::foreign;
    }
    if (words.has(Word::setting)) {
        return is_green(words) ? Hint::nearby : Hint::setting;
    }
    return is_green(words) ? Hint::plant : Hint::none;
}

/// A joined mesh keeps the name of any one of its sources, so the material's word comes first.
Hint combine(Hint material, Hint object, bool sole) {
    const bool object_objects = object > Hint::none;
    if (material == Hint::leaf) {
        return sole && object_objects ? object : Hint::leaf;
    }
    if (material > Hint::none) {
        return sole && object == Hint::leaf ? Hint::plant : material;
    }
    if (object == Hint::foreign) {
        return material == Hint::plant ? Hint::none : object;
    }
    if (object_objects && sole) {
        return object;
    }
    return std::min(material, object == Hint::wood ? Hint::nearby : object);
}

} // namespace

Namer::Namer(const Source& source, const std::vector<Lineage>& lineages,
             const SurveyOptions& options)
    : scene_(source.scene), lineages_(lineages), options_(options),
      file_(read_words(file_stem(source.name))) {
    for (const Mesh& mesh : scene_.meshes) {
        meshes_.push_back(read_words(mesh.name));
    }
    for (const Material& material : scene_.materials) {
        materials_.push_back(read_words(material.name));
    }
    for (const Image& image : scene_.images) {
        images_.push_back(read_words(file_stem(image.path)));
    }
    has_skeleton_ = std::count_if(lineages.begin(), lineages.end(), [](const Lineage& lineage) {
                        return lineage.own.has(Word::bone);
                    }) >= skeleton_bones;
}

Naming Namer::name(const Part& part, std::size_t material, bool sole) const {
    const Lineage& lineage = lineages_[part.node];
    Naming naming{.words = lineage.own};
    naming.words.add(meshes_[part.mesh]);
    naming.words.add(materials_[material]);

    Words marks = naming.words;
    marks.add(lineage.groups);
    marks.add(file_);
    if (any_matches(options_.exclude, scene_, part, material)) {
        naming.barred = Role::excluded;
    } else if (marks.has(Word::collider)) {
        naming.barred = Role::collider;
    } else if (marks.has(Word::billboard)) {
        naming.barred = Role::billboard;
    }

    Words around = lineage.above;
    around.add(file_);
    const std::optional<std::size_t> image = scene_.materials[material].color_image;
    const Words texture = image ? images_[*image] : Words();
    const bool on_tree = around.has(Word::tree) || naming.words.has(Word::tree);
    Hint object = hint_of(lineage.own, on_tree);
    if (object == Hint::none) {
        object = hint_of(meshes_[part.mesh], on_tree);
    }
    naming.hint = combine(hint_of(materials_[material], on_tree), object, sole);
    naming.by_material = object != Hint::leaf;
    if (has_skeleton_ && naming.hint == Hint::plant) {
        naming.hint = Hint::wary; // Ivy, Rose and Willow are people too.
    } else if (naming.hint == Hint::none || naming.hint == Hint::nearby) {
        around.add(texture);
        if (has_skeleton_ || hint_of(texture, false) == Hint::foreign ||
            (around.has(Word::foreign) && !is_green(around))) {
            naming.hint = Hint::wary;
        } else if (is_green(around) && !around.has(Word::foreign) &&
                   !naming.words.has(Word::foreign)) {
            naming.hint = Hint::nearby;
        }
    }
    return naming;
}

bool any_matches(std::span<const std::string> globs, const Scene& scene, const Part& part,
                 std::size_t material) {
    return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
        return name_matches(glob, scene.nodes[part.node].name) ||
               name_matches(glob, scene.meshes[part.mesh].name) ||
               name_matches(glob, scene.materials[material].name);
    });
}

} // namespace leafwrap::plants
