#include "sides.hpp"

#include "file.hpp"

#include <charconv>

namespace leafwrap::gltf {
namespace {

using MaterialMap = std::map<std::size_t, std::size_t>;

std::vector<Json*> material_uses(Json& primitive) {
    std::vector<Json*> uses = {&existing(primitive, "material")};
    Json& variants = existing_extension(primitive, "KHR_materials_variants");
    for (Json& mapping : existing(variants, "mappings")) {
        uses.push_back(&existing(mapping, "material"));
    }
    std::erase_if(uses, [](const Json* use) { return use->is_null(); });
    return uses;
}

/// Calls `visit(use, material, place)` for each material of each primitive.
template <class Visit>
void for_each_material_use(Json& root, const Visit& visit) {
    const std::size_t materials = list(root, "materials").size();
    for (std::size_t mesh = 0; mesh < list(root, "meshes").size(); ++mesh) {
        std::size_t index = 0;
        for (Json& primitive : existing(root["meshes"][mesh], "primitives")) {
            for (Json* use : material_uses(primitive)) {
                visit(*use, as_index(*use, "material", materials), std::pair(mesh, index));
            }
            ++index;
        }
    }
}

/// The indices of the materials that MSFT_lod puts in this one's place.
Json& lower_levels(Json& material) {
    return existing(existing_extension(material, lod_extension), "ids");
}

void renumber_levels(Json& material, const MaterialMap& new_index) {
    for (Json& id : lower_levels(material)) {
        if (const auto found = new_index.find(as_whole(id, lod_extension));
            found != new_index.end()) {
            id = found->second;
        }
    }
}

/// The double-sided ones among these materials and their lower levels.
std::set<std::size_t> double_sided_levels(Json& root, const std::set<std::size_t>& materials) {
    std::set<std::size_t> found;
    for (const std::size_t material : materials) {
        if (flag(root["materials"][material], "doubleSided")) {
            found.insert(material);
        }
        for (const Json& id : lower_levels(root["materials"][material])) {
            const std::size_t level = as_index(id, lod_extension, root["materials"].size());
            if (flag(root["materials"][level], "doubleSided")) {
                found.insert(level);
            }
        }
    }
    return found;
}

/// A clone's lower levels are clones too, so they are left out of the comparison.
bool look_alike(Json a, Json b) {
    erase_extension(a, lod_extension);
    erase_extension(b, lod_extension);
    return a == b;
}

constexpr const char* pointer_extension = "KHR_animation_pointer";
constexpr std::string_view pointer_prefix = "/materials/";

/// The entry for the material that an animation channel drives, and the rest of its pointer.
std::optional<std::pair<std::size_t, std::string>> driven(const Json& channel,
                                                          const MaterialMap& materials) {
    const std::string pointer =
        text(extension(member(channel, "target"), pointer_extension), "pointer");
    if (!pointer.starts_with(pointer_prefix)) {
        return std::nullopt;
    }
    std::size_t index = 0;
    const char* end = pointer.data() + pointer.size();
    const char* rest = std::from_chars(pointer.data() + pointer_prefix.size(), end, index).ptr;
    const auto found = materials.find(index);
    return found == materials.end()
               ? std::nullopt
               : std::optional(std::pair(found->second, std::string(rest, end)));
}

/// A clone must change over time as its source does.
void animate_clones(Json& root, const MaterialMap& clone_of_source) {
    for (Json& animation : existing(root, "animations")) {
        for (Json channel : Json::array_t(list(animation, "channels"))) {
            if (const auto clone = driven(channel, clone_of_source)) {
                channel["target"]["extensions"][pointer_extension]["pointer"] =
                    fmt::format("{}{}{}", pointer_prefix, clone->first, clone->second);
                animation["channels"].push_back(std::move(channel));
            }
        }
    }
}

void drop_clone_animations(Json& root, const MaterialMap& source_of_clone) {
    for (Json& animation : existing(root, "animations")) {
        if (!list(animation, "channels").empty()) {
            std::erase_if(
                animation["channels"].get_ref<Json::array_t&>(),
                [&](const Json& channel) { return driven(channel, source_of_clone).has_value(); });
        }
    }
}

} // namespace

bool is_double_sided(const Json& root, Json& primitive) {
    const Json::array_t& materials = list(root, "materials");
    const std::vector<Json*> uses = material_uses(primitive);
    return std::any_of(uses.begin(), uses.end(), [&](const Json* use) {
        return flag(materials[as_index(*use, "material", materials.size())], "doubleSided");
    });
}

std::vector<Record::Material> make_single_sided(Json& root, const PrimitiveSet& primitives) {
    std::set<std::size_t> wanted;
    std::set<std::size_t> needed_as_is;
    for_each_material_use(root, [&](Json& /*use*/, std::size_t material, const auto& place) {
        const bool changes =
            flag(list(root, "materials")[material], "doubleSided") && primitives.contains(place);
        (changes ? wanted : needed_as_is).insert(material);
    });
    wanted = double_sided_levels(root, wanted);
    needed_as_is = double_sided_levels(root, needed_as_is);
    std::vector<Record::Material> changed;
    MaterialMap clones;
    for (const std::size_t source : wanted) {
        Json& materials = root["materials"];
        Record::Material entry{source, text(materials[source], "name")};
        if (needed_as_is.contains(source)) {
            entry.clone_of = source;
            entry.index = clones[source] = materials.size();
            materials.push_back(Json(materials[source]));
        }
        materials[entry.index]["doubleSided"] = false;
        changed.push_back(std::move(entry));
    }
    if (!clones.empty()) {
        for_each_material_use(root, [&](Json& use, std::size_t material, const auto& place) {
            if (clones.contains(material) && primitives.contains(place)) {
                use = clones[material];
            }
        });
        for (const Record::Material& entry : changed) {
            renumber_levels(root["materials"][entry.index], clones);
        }
        animate_clones(root, clones);
    }
    return changed;
}

void restore_materials(Json& root, const std::vector<Record::Material>& changed) {
    for (const Record::Material& entry : changed) {
        root["materials"][entry.index]["doubleSided"] = true;
    }
    // Only the last material can go without renumbering the others.
    MaterialMap sources;
    std::size_t count = list(root, "materials").size();
    for (std::size_t i = changed.size(); i-- > 0;) {
        const std::size_t clone = changed[i].index;
        const std::size_t source = changed[i].clone_of.value_or(clone);
        if (clone + 1 == count && source < clone &&
            look_alike(root["materials"][source], root["materials"][clone])) {
            sources[--count] = source;
        }
    }
    if (sources.empty()) {
        return;
    }
    for_each_material_use(root, [&](Json& use, std::size_t material, const auto& /*place*/) {
        while (sources.contains(material)) {
            use = material = sources[material];
        }
    });
    drop_clone_animations(root, sources);
    root["materials"].get_ref<Json::array_t&>().resize(count);
    for (Json& material : root["materials"]) {
        renumber_levels(material, sources);
    }
}

} // namespace leafwrap::gltf
