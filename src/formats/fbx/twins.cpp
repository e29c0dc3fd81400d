#include "twins.hpp"

#include "layers.hpp"
#include "leafwrap/core/error.hpp"
#include "leafwrap/core/limits.hpp"
#include "leafwrap/core/parallel.hpp"

#include <map>

namespace leafwrap::fbx {
namespace {

using Indices = Buffer<std::uint32_t>;

/// How many entries an array has under each mapping that depends on the mesh.
std::map<Mapping, std::size_t> entry_counts(const Polygons& polygons) {
    return {{Mapping::corner, polygons.corners.size()},
            {Mapping::point, polygons.point_count},
            {Mapping::polygon, polygons.count()},
            {Mapping::edge, polygons.edges.size()}};
}

void list_arrays(Record& parent, std::vector<Record*>& arrays) {
    for (Record& child : parent.children) {
        if (child.array().size() > 0) {
            arrays.push_back(&child);
        }
        list_arrays(child, arrays);
    }
}

/// The records of all arrays, of known layer elements or not, whose entries follow a mapping.
std::vector<Record*> mapped_arrays(Record& geometry, Mapping mapping) {
    std::vector<Record*> arrays;
    if (mapping == Mapping::point) {
        arrays.push_back(geometry.find("Vertices"));
    }
    for (Record& element : geometry.children) {
        if (!element.name.starts_with("LayerElement") || mapping_of(element) != mapping) {
            continue;
        }
        if (const Record* indices = indices_of(element)) {
            arrays.push_back(element.find(indices->name));
        } else {
            list_arrays(element, arrays);
        }
    }
    return arrays;
}

/// The numbers for each of an array's `count` entries. 0 if it is too short to cover them.
std::size_t width_of(const Record& record, std::size_t count) {
    const std::size_t size = record.array().size();
    if (count > 0 && size > count && size % count != 0) {
        fail(
            Error::Kind::refused,
            "a mesh's {} has {} numbers for {} entries, so twins cannot be given theirs; export it "
            "again, or use --backfaces keep",
            record.name, size, count);
    }
    return count == 0 ? 0 : size / count;
}

void shorten(Record& record, std::size_t count, std::size_t kept) {
    if (const std::size_t width = width_of(record, count); width > 0) {
        Numbers numbers = record.array();
        numbers.kept = std::min(numbers.kept, kept * width);
        record.set(0, array_value(std::move(numbers)));
    }
}

void append(Record& record, const Array<double>& more) {
    if (!more.empty()) {
        Numbers numbers = record.array();
        numbers.added = more;
        record.set(0, array_value(std::move(numbers)));
    }
}

/// Appends copies of some of an array's `count` entries.
void repeat_entries(Record& record, std::size_t count, const Indices& sources) {
    const std::size_t width = width_of(record, count);
    const Array<double> values = read_doubles(record.array());
    Buffer<double> more(sources.size() * width);
    parallel_each(sources.size(), light_grain, [&](std::size_t i) {
        std::copy_n(values.data() + sources[i] * width, width, more.data() + i * width);
    });
    append(record, std::move(more));
}

/// How many indices are left once those at the end that are `bound` or more are gone.
std::size_t count_before_tail(const Array<std::int32_t>& indices, std::size_t bound) {
    std::size_t count = indices.size();
    while (count > 0 && indices[count - 1] >= static_cast<std::int64_t>(bound)) {
        --count;
    }
    return count;
}

/// What twins add to a mesh.
struct Additions {
    /// The entry that each new one copies.
    std::map<Mapping, Indices> sources;
    /// Each control point's twin.
    Indices twin_of_point;
    /// As `PolygonVertexIndex` and `Edges` store them.
    Buffer<double> corners;
    Buffer<double> edges;
};

void plan_polygons(Additions& added, const Polygons& polygons, const Array<Side>& sides) {
    Indices& twinned = added.sources[Mapping::polygon];
    Indices& corners = added.sources[Mapping::corner];
    for (std::uint32_t polygon = 0, triangle = 0; polygon < polygons.count(); ++polygon) {
        if (polygons.triangle_count(polygon) > 0 && sides[triangle] == Side::twin) {
            const std::uint32_t first = polygons.starts[polygon];
            twinned.push_back(polygon);
            corners.push_back(first);
            for (std::uint32_t corner = polygons.starts[polygon + 1] - 1; corner > first;
                 --corner) {
                corners.push_back(corner);
            }
        }
        triangle += polygons.triangle_count(polygon);
    }
    limits::check(std::max(polygons.corners.size(), polygons.point_count) + corners.size(),
                  limits::vertices, "vertices");
}

void plan_points(Additions& added, const Polygons& polygons) {
    Indices& points = added.sources[Mapping::point];
    added.twin_of_point.assign(polygons.point_count, no_index);
    for (const std::uint32_t corner : added.sources[Mapping::corner]) {
        added.twin_of_point[polygons.point(corner)] = 0;
    }
    for (std::uint32_t point = 0; point < polygons.point_count; ++point) {
        if (added.twin_of_point[point] != no_index) {
            added.twin_of_point[point] = polygons.point_count + points.size();
            points.push_back(point);
        }
    }
}

void plan_corners_and_edges(Additions& added, const Polygons& polygons) {
    const Indices& corners = added.sources[Mapping::corner];
    Indices& edges = added.sources[Mapping::edge];
    const Indices edge_at = polygons.edges.size() > 0 ? edge_of_each_corner(polygons) : Indices();
    std::vector<bool> has_twin(polygons.edges.size());
    std::size_t first = 0;
    for (const std::uint32_t polygon : added.sources[Mapping::polygon]) {
        const std::size_t end = first + polygons.starts[polygon + 1] - polygons.starts[polygon];
        for (std::size_t i = first; i < end; ++i) {
            const bool is_last = i + 1 == end;
            const auto point =
                static_cast<std::int32_t>(added.twin_of_point[polygons.point(corners[i])]);
            added.corners.push_back(is_last ? ~point : point);
            // Reversed, the edge that leaves a corner is the one that left the next.
            const std::uint32_t edge =
                edge_at.empty() ? no_index : edge_at[corners[is_last ? first : i + 1]];
            if (edge != no_index && !has_twin[edge]) {
                has_twin[edge] = true;
                edges.push_back(edge);
                added.edges.push_back(static_cast<double>(polygons.corners.size() + i));
            }
        }
        first = end;
    }
}

void add_to_list(const PointList& list, const Indices& twin_of_point) {
    Record& indexes = *list.record->find("Indexes");
    const Array<std::int32_t> points = read_integers(indexes.array());
    Indices entries;
    Buffer<double> twins;
    for (std::uint32_t entry = 0; entry < points.size(); ++entry) {
        const auto point = static_cast<std::size_t>(points[entry]);
        if (point < twin_of_point.size() && twin_of_point[point] != no_index) {
            entries.push_back(entry);
            twins.push_back(twin_of_point[point]);
        }
    }
    for (Record* data : list.data) {
        repeat_entries(*data, points.size(), entries);
    }
    append(indexes, std::move(twins));
}

Polygons without_twins(const Polygons& polygons, std::size_t kept_corners) {
    const std::uint32_t* boundary = std::ranges::lower_bound(polygons.starts, kept_corners);
    Polygons kept = polygons;
    kept.corners = polygons.corners.slice(0, kept_corners);
    kept.starts = polygons.starts.slice(0, boundary - polygons.starts.begin() + 1);
    kept.edges.kept = count_before_tail(read_integers(polygons.edges), kept_corners);
    for (std::size_t corner = kept_corners; corner < polygons.corners.size(); ++corner) {
        kept.point_count = std::min<std::size_t>(kept.point_count, polygons.point(corner));
    }
    bool apart = *boundary == kept_corners;
    for (std::size_t corner = 0; corner < kept_corners; ++corner) {
        apart = apart && polygons.point(corner) < kept.point_count;
    }
    if (!apart) {
        fail(Error::Kind::refused,
             "a mesh's back-face twins have been edited since the bake; bake from the original");
    }
    return kept;
}

} // namespace

Polygons drop_twins(Record& geometry, const std::vector<PointList>& lists, const Polygons& polygons,
                    std::size_t kept_corners) {
    Polygons kept = without_twins(polygons, kept_corners);
    for (const auto& [mapping, count] : entry_counts(polygons)) {
        for (Record* array : mapped_arrays(geometry, mapping)) {
            shorten(*array, count, entry_counts(kept).at(mapping));
        }
    }
    shorten(*geometry.find("PolygonVertexIndex"), polygons.corners.size(), kept_corners);
    if (Record* edges = geometry.find("Edges")) {
        shorten(*edges, polygons.edges.size(), kept.edges.size());
    }
    for (const PointList& list : lists) {
        Record& indexes = *list.record->find("Indexes");
        const Array<std::int32_t> points = read_integers(indexes.array());
        const std::size_t kept_entries = count_before_tail(points, kept.point_count);
        for (Record* data : list.data) {
            shorten(*data, points.size(), kept_entries);
        }
        shorten(indexes, points.size(), kept_entries);
    }
    return kept;
}

void add_twins(Record& geometry, const std::vector<PointList>& lists, const Polygons& polygons,
               const Array<Side>& sides) {
    Additions added;
    plan_polygons(added, polygons, sides);
    plan_points(added, polygons);
    plan_corners_and_edges(added, polygons);
    for (const auto& [mapping, count] : entry_counts(polygons)) {
        for (Record* array : mapped_arrays(geometry, mapping)) {
            repeat_entries(*array, count, added.sources[mapping]);
        }
    }
    append(*geometry.find("PolygonVertexIndex"), std::move(added.corners));
    if (Record* edges = geometry.find("Edges")) {
        append(*edges, std::move(added.edges));
    }
    for (const PointList& list : lists) {
        add_to_list(list, added.twin_of_point);
    }
}

} // namespace leafwrap::fbx
