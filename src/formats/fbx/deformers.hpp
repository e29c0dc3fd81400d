#pragma once

#include "objects.hpp"

namespace leafwrap::fbx {

/// A skin, a cluster or a blend shape: a list of control points, with data for each.
struct PointList {
    /// Its `Indexes` are the control points.
    Record* record = nullptr;
    /// The records of arrays that run beside `Indexes`.
    std::vector<Record*> data;
};

/// Those that deform `geometry`, as records of `section`, a copy of the file's Objects section in
/// which the geometry or a copy of it is at `index`. They last until that record gains or loses a
/// child. Throws a refused Error where a deformer cannot follow a change in the control points.
std::vector<PointList> find_point_lists(const Object& geometry, Record& section, std::size_t index);

} // namespace leafwrap::fbx
