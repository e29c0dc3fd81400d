#pragma once

#include "model.hpp"

namespace leafwrap::obj {

/// The v or the vn statements of the file to be written. Each has an id: the old ones their index,
/// and new ones the numbers after those.
class Numbering {
public:
    explicit Numbering(const Array<Offset>& old_lines);

    std::uint32_t next_id() const { return next_id_; }
    /// Takes `count` ids, for statements that go in front of whatever starts at `offset`.
    void insert(Offset offset, std::uint32_t count);
    /// Numbers the new statements, and the old ones that are `live`.
    void settle(const std::vector<std::uint8_t>& live);

    bool settled() const { return !live_before_.empty(); }
    bool dropped(std::size_t old_id) const {
        return settled() && live_before_[old_id] == live_before_[old_id + 1];
    }
    /// From 0.
    std::uint32_t index(std::uint32_t id) const;
    /// How many statements will stand before the old text at `offset`.
    std::size_t count_before(std::size_t offset) const;

private:
    struct Insertion {
        Offset offset;
        std::uint32_t first_id;
        std::uint32_t count;
        /// The new statements that stand before it, and all that do.
        std::uint32_t new_before = 0;
        std::uint32_t first_index = 0;
    };

    std::uint32_t new_before(std::size_t offset) const;

    Array<Offset> old_lines_;
    std::uint32_t next_id_;
    std::vector<Insertion> by_id_;
    std::vector<Insertion> by_offset_;
    /// For each old statement, and for the end: how many old ones before it stay.
    Buffer<std::uint32_t> live_before_;
};

/// A mesh's new vn statements, which go in front of its first face.
struct NewNormals {
    Offset offset = 0;
    Array<Vec3> values;
    /// The value for each statement.
    Buffer<std::uint32_t> vertices;
};

/// A mesh's twins, which go after its last face so that they belong to its object and material.
struct NewTwins {
    Offset offset = 0;
    /// The v statements to copy, for ids from `first_position_id` on.
    std::vector<std::uint32_t> positions;
    std::uint32_t first_position_id = 0;
    /// The faces to copy, and for each of their corners the id of its new position.
    std::vector<std::uint32_t> elements;
    std::vector<std::uint32_t> position_ids;
};

/// Which statements come and go. It depends on the faces that are kept and on their final normals
/// alone, so a baked file leads to the same text as its original.
struct Plan {
    /// Settled only if twins come or go.
    Numbering positions;
    Numbering normals;
    /// For each of the file's corners. Absent where it has no normal.
    Buffer<std::uint32_t> normal_ids;
    /// For each element: nonzero if it is an earlier bake's twin.
    std::vector<std::uint8_t> dropped;
    std::vector<NewNormals> new_normals;
    std::vector<NewTwins> new_twins;
};

Plan plan_edits(const Model& model, const Edits& edits);

} // namespace leafwrap::obj
