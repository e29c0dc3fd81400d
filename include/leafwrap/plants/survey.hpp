#pragma once

#include "leafwrap/core/scene.hpp"

#include <span>

namespace leafwrap {

struct SurveyOptions {
    /// Globs over node, mesh and material names, in any letter case. If `foliage` has any, they
    /// alone say what is foliage. `exclude` beats it.
    std::vector<std::string> foliage;
    std::vector<std::string> exclude;
    /// Wrap billboards and impostors too.
    bool billboards = false;
};

enum class Role : std::uint8_t { foliage, wood, other, billboard, collider, excluded };

/// What one triangle is. All the triangles of a polygon are alike.
enum class Leaf : std::uint8_t {
    none,
    open,   ///< Foliage whose back can be seen.
    paired, ///< Foliage that has a reverse-wound twin already.
    closed, ///< Foliage on a closed surface.
};

/// The verdict on some of a part's triangles, all of one material.
struct Finding {
    std::size_t material = 0;
    Role role = Role::other;
    std::size_t triangles = 0;
    /// For people: "4210 small open sheets; alpha-tested".
    std::string evidence;
};

struct PartSurvey {
    std::vector<Finding> findings;
    /// For each of the mesh's triangles. Empty if none is foliage.
    Array<Leaf> leaves;
    int lod = 0;
    /// Index into Survey::plants.
    std::optional<std::size_t> plant;
};

/// A part, among an asset's files.
struct Member {
    std::size_t source = 0;
    std::size_t part = 0;
    int lod = 0;
    /// The mesh has other placements that need other normals, so this one takes a copy.
    bool needs_copy = false;
    /// Where one part holds several plants, this plant's foliage triangles, ascending; they share
    /// no vertex with another plant's. Empty: all of the part's foliage.
    Array<std::uint32_t> triangles;
};

enum class Habit : std::uint8_t { tree, conifer, bush, grass };

struct Plant {
    std::string name;
    /// The parts to wrap, at every LOD. Over all plants, one placement of a mesh at most is
    /// listed without `needs_copy`: further instances of a plant are not listed.
    std::vector<Member> foliage;
    /// Its parts that hold no foliage.
    std::vector<Member> wood;
    /// The most detailed level that is here, and the bounds of its foliage in the scene's space.
    int reference_lod = 0;
    Box3d bounds;
    Habit habit = Habit::tree;
    /// Hanging, trailing or in separate lobes: no shell seen from one centre can follow it.
    bool sprawls = false;
    std::size_t instances = 1;
};

struct Survey {
    /// By source, then by part.
    std::vector<std::vector<PartSurvey>> parts;
    std::vector<Plant> plants;
    /// What may be foliage but was left alone, each with the flag that would wrap it.
    std::vector<std::string> doubts;
};

/// Finds an asset's foliage and groups it into plants and LODs. It reads no normals or tangents,
/// nor anything else that a bake changes, so a baked file gives the same answer. Throws an Error
/// if foliage has a singular transform, or a LOD lies outside its reference's padded bounds.
Survey survey(std::span<const Source> sources, const SurveyOptions& options);

/// Whether one material slot of a part is a collider or is excluded, going by names alone.
bool is_left_out(const Scene& scene, std::size_t part, std::size_t slot,
                 const SurveyOptions& options);

/// For each part, a number that it shares with the parts that are drawn together with it: the
/// same level of detail.
std::vector<int> part_lods(const Source& source);

} // namespace leafwrap
