#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace leafwrap {

enum class Operation : std::uint8_t { wrap, outline };

/// One value for each operation.
template <class T>
struct ByOperation {
    T wrap{};
    T outline{};

    T& operator[](Operation operation) { return operation == Operation::wrap ? wrap : outline; }
    const T& operator[](Operation operation) const {
        return operation == Operation::wrap ? wrap : outline;
    }
};
inline constexpr std::array<Operation, 2> operations = {Operation::wrap, Operation::outline};

/// Where baked values go: a UV set, or some lanes of a colour set.
struct Target {
    std::size_t set = 0;
    /// Distinct letters of "rgba". Empty for a UV set.
    std::string lanes;

    bool is_uv() const { return lanes.empty(); }
    /// The index into RGBA of one of `lanes`.
    int lane(std::size_t which) const;
    bool overlaps(const Target& other) const;
    /// For people: "UV set 2", "colour set 0 (rgb)".
    std::string describe() const;
    bool operator==(const Target&) const = default;
};

/// A channel that a bake wrote.
struct Claim {
    /// "outline", "wrapped", "smooth", "original" or "occlusion".
    std::string content;
    Target target;
    /// It replaced an artist's data, which is gone.
    bool overwrote = false;
    std::string digest;
};

/// What one operation put in a mesh beside its normals.
struct Work {
    /// The mesh had no tangents, and this operation needs them.
    bool adds_tangents = false;
    std::vector<Claim> claims;
};

/// What was done to one mesh. Digests cover the vertices before the twins'.
struct MeshRecord {
    /// A part that draws the mesh.
    std::size_t part = 0;
    /// How many the mesh had before any twins, and how many sets before any of ours.
    std::size_t vertices = 0;
    std::size_t uv_sets = 0;
    std::size_t color_sets = 0;
    std::string normals;
    std::string tangents;
    /// The source of each of the last vertices, which were split off for generated tangents.
    std::vector<std::uint32_t> tangent_splits;

    /// A digest of the triangles whose normals were replaced. Empty: all are the artist's.
    std::string wrapped;
    /// The artist's tangents could not be derived from the UVs, and were rebuilt in place.
    bool lost_tangents = false;
    /// A digest of the twins' positions. Empty: there are none.
    std::string twins;
    /// Triangles that were moved from a double-sided material to a single-sided one.
    std::size_t single_sided = 0;

    ByOperation<std::optional<Work>> work;
};

/// What one operation was run with.
struct Section {
    int method = 0;
    /// Digests: of the settings, of the geometry that the result came from, and of the records.
    std::string settings;
    std::string reference;
    std::string baked;

    /// The level that the field was fitted to, and whether that is in another file.
    int reference_lod = 0;
    bool reference_elsewhere = false;

    /// How to read the packed directions, and to pack them again.
    bool object_space = false;
    bool signed_range = false;
    float weld_distance = 0;
};

/// What a baked file says of itself. Users store it, so every version stays readable.
struct Stamp {
    ByOperation<std::optional<Section>> sections;
    std::vector<MeshRecord> meshes;
};

/// Empty text gives an empty stamp. Throws an input Error if it is damaged or of a later version.
Stamp parse_stamp(const std::string& json);

/// One line of ASCII JSON, with no dates, paths or program version.
std::string to_json(const Stamp& stamp);

} // namespace leafwrap
