#include "layers.hpp"

#include "damaged.hpp"
#include "leafwrap/core/parallel.hpp"

#include <numeric>

namespace leafwrap::fbx {
namespace {

constexpr std::string_view mapping_record = "MappingInformationType";
constexpr std::string_view reference_record = "ReferenceInformationType";

/// Each corner's row of the element's values.
class Rows {
public:
    Rows(const Record& element, const Polygons& polygons)
        : name_(element.name), polygons_(polygons), mapping_(mapping_of(element)) {
        if (const Record* indices = indices_of(element)) {
            indices_ = read_integers(indices->array());
        }
        if (mapping_ == Mapping::polygon) {
            entries_ = polygon_of_each_corner(polygons);
        } else if (mapping_ == Mapping::edge) {
            entries_ = edge_of_each_corner(polygons);
        }
    }

    template <class T>
    Array<T> gather(const Array<double>& values, std::size_t width) const {
        const std::size_t row_count = values.size() / width;
        Buffer<T> gathered(polygons_.corners.size() * width);
        const bool in_order =
            mapping_ == Mapping::corner && indices_.empty() && values.size() >= gathered.size();
        parallel_for(
            polygons_.corners.size(), light_grain, [&](std::size_t first, std::size_t end) {
                T* out = gathered.data() + first * width;
                if (in_order) {
                    std::copy_n(values.data() + first * width, (end - first) * width, out);
                    return;
                }
                for (std::size_t corner = first; corner < end; ++corner) {
                    const std::uint32_t row = row_count > 0 ? row_of(corner) : no_index;
                    require_within(row, row_count);
                    out = row == no_index ? std::fill_n(out, width, 0)
                                          : std::copy_n(values.data() + row * width, width, out);
                }
            });
        return gathered;
    }

private:
    void require_within(std::uint32_t index, std::size_t count) const {
        if (index != no_index && index >= count) {
            fail_damaged("a mesh's {} has an index out of range ({}, with {} entries)", name_,
                         index, count);
        }
    }

    std::uint32_t entry_of(std::size_t corner) const {
        switch (mapping_) {
        case Mapping::corner:
            return static_cast<std::uint32_t>(corner);
        case Mapping::point:
            return polygons_.point(corner);
        case Mapping::polygon:
        case Mapping::edge:
            return entries_[corner];
        case Mapping::whole_mesh:
            return 0;
        default:
            return no_index;
        }
    }

    std::uint32_t row_of(std::size_t corner) const {
        const std::uint32_t entry = entry_of(corner);
        if (indices_.empty() || entry == no_index) {
            return entry;
        }
        require_within(entry, indices_.size());
        // Maya gives -1 to the corners that a set leaves out.
        return indices_[entry] < 0 ? no_index : static_cast<std::uint32_t>(indices_[entry]);
    }

    std::string_view name_;
    const Polygons& polygons_;
    Mapping mapping_;
    Array<std::int32_t> indices_;
    Buffer<std::uint32_t> entries_;
};

bool is_indices(const Record& record) { return record.name.ends_with("Index"); }

/// The order in which the FBX SDK writes elements. Those that we never add come last.
std::size_t rank(std::string_view element) {
    constexpr std::array order = {normal_layer.element, binormal_layer.element,
                                  tangent_layer.element, color_layer.element, uv_layer.element};
    return std::ranges::find(order, element) - order.begin();
}

/// The type of a layer element, or of the one that a Layer's entry lists.
std::string element_type(const Record& record) {
    return record.name == "LayerElement" ? record["Type"].text() : std::string(record.name);
}

/// After the last of its rank or lower, or else before all other layer records.
Record& insert_by_rank(Record& parent, Record added) {
    std::vector<Record>& records = parent.children;
    auto place = std::ranges::find_if(
        records, [](const Record& record) { return record.name.starts_with("Layer"); });
    for (auto record = place; record != records.end(); ++record) {
        if (rank(element_type(*record)) <= rank(element_type(added))) {
            place = record + 1;
        }
    }
    parent.closed = true;
    return *records.insert(place, std::move(added));
}

/// Importers number a kind's sets by their layers, so a new one follows all that are listed.
Record& next_layer(Record& geometry, const LayerKind& kind, std::int32_t first) {
    std::int32_t number = first;
    for (const Record* layer : geometry.all("Layer")) {
        if (std::ranges::count(layer->children, kind.element, element_type) > 0) {
            number = std::max(number, index_of(*layer) + 1);
        }
    }
    const auto found = std::ranges::find_if(geometry.children, [&](const Record& record) {
        return record.name == "Layer" && index_of(record) == number;
    });
    return found != geometry.children.end() ? *found
                                            : geometry.children.emplace_back(make_record(
                                                  "Layer", {integer_value(number)},
                                                  {make_record("Version", {integer_value(100)})}));
}

/// Gives a fourth component one number for each corner, unless it has that already.
void spread_fourth(Record& element, const LayerKind& kind, const Polygons& polygons) {
    Record* fourth = element.find(kind.fourth);
    const std::size_t count = polygons.corners.size();
    if (fourth == nullptr || (mapping_of(element) == Mapping::corner &&
                              indices_of(element) == nullptr && fourth->array().size() == count)) {
        return;
    }
    const bool matches = has_values(element, kind) &&
                         fourth->array().size() * kind.width == element[kind.values].array().size();
    fourth->set(0, array_value(matches ? read_corners<double>(
                                             element, {.values = kind.fourth, .width = 1}, polygons)
                                       : Buffer<double>(count, 1.0)));
}

} // namespace

std::int32_t index_of(const Record& record) {
    constexpr std::int64_t largest = 1 << 30;
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(record.integer().value_or(0), 0, largest));
}

Mapping mapping_of(const Record& element) {
    const std::string name = element[mapping_record].text();
    if (name == "ByPolygonVertex") {
        return Mapping::corner;
    }
    if (name == "ByVertice" || name == "ByVertex" || name == "ByControlPoint") {
        return Mapping::point;
    }
    if (name == "ByPolygon") {
        return Mapping::polygon;
    }
    if (name == "ByEdge") {
        return Mapping::edge;
    }
    return name == "AllSame" ? Mapping::whole_mesh : Mapping::nothing;
}

const Record* indices_of(const Record& element) {
    const auto found = std::ranges::find_if(element.children, is_indices);
    const bool indexed = element[reference_record].text() != "Direct" &&
                         found != element.children.end() && found->array().size() > 0;
    return indexed ? &*found : nullptr;
}

bool has_values(const Record& element, const LayerKind& kind) {
    return mapping_of(element) != Mapping::nothing &&
           element[kind.values].array().size() >= kind.width;
}

const Record* find_element(const Record& geometry, const LayerKind& kind, std::int32_t index) {
    const auto found = std::ranges::find_if(geometry.children, [&](const Record& record) {
        return record.name == kind.element && index_of(record) == index;
    });
    return found == geometry.children.end() ? nullptr : &*found;
}

template <class T>
Array<T> read_corners(const Record& element, const LayerKind& kind, const Polygons& polygons) {
    std::optional<Rows> rows;
    Array<double> values;
    parallel_invoke({[&] { values = read_doubles(element[kind.values].array()); },
                     [&] { rows.emplace(element, polygons); }});
    return rows->gather<T>(values, kind.width);
}

template Array<float> read_corners(const Record&, const LayerKind&, const Polygons&);
template Array<double> read_corners(const Record&, const LayerKind&, const Polygons&);

void write_corners(Record& element, const LayerKind& kind, const Polygons& polygons,
                   const Array<double>& values) {
    spread_fourth(element, kind, polygons);
    // As Maya writes them, which every importer reads: directions direct, the rest indexed.
    const bool indexed = kind.fourth.empty();
    std::erase_if(element.children, is_indices);
    element.set(mapping_record, text_value("ByPolygonVertex"));
    element.set(reference_record, text_value(indexed ? "IndexToDirect" : "Direct"));
    element.set(kind.values, array_value(values));
    if (indexed) {
        Buffer<std::int32_t> indices(polygons.corners.size());
        std::iota(indices.begin(), indices.end(), 0);
        element.set(kind.indices, array_value(Array<std::int32_t>(std::move(indices))));
    }
    element.closed = true;
}

void copy_values(const Record& from, Record& to, const LayerKind& kind) {
    std::erase_if(to.children, is_indices);
    for (const std::string_view name : {mapping_record, reference_record}) {
        to.set(name, text_value(from[name].text()));
    }
    to.set(kind.values, array_value(from[kind.values].array()));
    if (const Record* indices = indices_of(from)) {
        to.set(kind.indices, array_value(indices->array()));
    }
}

Record& add_element(Record& geometry, const LayerKind& kind, std::int32_t index,
                    const std::string& name, std::int32_t layer) {
    insert_by_rank(next_layer(geometry, kind, layer),
                   make_record("LayerElement", {},
                               {make_record("Type", {text_value(std::string(kind.element))}),
                                make_record("TypedIndex", {integer_value(index)})}));
    return insert_by_rank(geometry, make_record(kind.element, {integer_value(index)},
                                                {make_record("Version", {integer_value(101)}),
                                                 make_record("Name", {text_value(name)})}));
}

void remove_element(Record& geometry, const Record& element) {
    const auto lists_it = [type = element.name, index = element.integer()](const Record& entry) {
        return element_type(entry) == type && entry["TypedIndex"].integer() == index;
    };
    std::vector<Record>& records = geometry.children;
    records.erase(records.begin() + (&element - records.data()));
    for (auto layer = records.begin(); layer != records.end();) {
        const bool emptied = layer->name == "Layer" &&
                             std::erase_if(layer->children, lists_it) > 0 &&
                             layer->find("LayerElement") == nullptr;
        layer = emptied ? records.erase(layer) : layer + 1;
    }
}

} // namespace leafwrap::fbx
