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

/// An object's name ends in its class, which for these is the record's own name.
void correct_shape_classes(Record& objects) {
    for (Record& object : objects.children) {
        if (object.text(2) == "Shape" || object.text(2) == "BlendShape") {
            const std::string name = object.text(1);
            object.set(1, text_value(name.substr(0, name.find('\0')) + '\0' + '\1' +
                                     std::string(object.name)));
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
        fbx::correct_shape_classes(*objects);
    }
    return flatten(fbx::write_binary(file));
}

} // namespace leafwrap
