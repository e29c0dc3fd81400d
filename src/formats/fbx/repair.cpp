#include "binary.hpp"
#include "leafwrap/formats/fbx/fbx.hpp"

namespace leafwrap {
namespace fbx {
namespace {

void close_records(Record& parent) {
    for (Record& record : parent.children) {
        // The FBX SDK also closes records that could have had children.
        record.closed = record.closed || !record.children.empty() || record.values.empty() ||
                        parent.name == "Objects";
        close_records(record);
    }
}

/// An object's name ends in its class, which is the record's own name but for subdeformers.
void correct_class(Record& object) {
    const std::string name = object.text(1);
    object.set(
        1, text_value(name.substr(0, name.find('\0')) + '\0' + '\1' + std::string(object.name)));
}

/// Blender takes no shape without points, so one that moves nothing moves the first by zero.
void fill_if_empty(Record& shape) {
    if (shape["Indexes"].array().size() > 0) {
        return;
    }
    const Value no_offset = array_value(Array<double>{0, 0, 0});
    shape.set("Indexes", array_value(Array<std::int32_t>{0}));
    shape.set("Vertices", no_offset);
    if (Record* normals = shape.find("Normals")) {
        normals->set(0, no_offset);
    }
}

void repair_blend_shapes(Record& objects) {
    for (Record& object : objects.children) {
        const std::string subtype = object.text(2);
        if (subtype == "Shape" || subtype == "BlendShape") {
            correct_class(object);
        }
        if (subtype == "Shape") {
            fill_if_empty(object);
        }
    }
}

} // namespace
} // namespace fbx

Bytes repair_fbx(const Bytes& bytes) {
    if (!fbx::is_binary(bytes)) {
        return bytes;
    }
    fbx::File file = fbx::parse_binary(bytes);
    fbx::close_records(file.root);
    if (fbx::Record* objects = file.root.find("Objects")) {
        fbx::repair_blend_shapes(*objects);
    }
    return flatten(fbx::write_binary(file));
}

} // namespace leafwrap
