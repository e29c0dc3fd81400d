#include "stamp_property.hpp"

#include "objects.hpp"

namespace leafwrap::fbx {
namespace {

constexpr std::string_view stamp_name = "leafwrap";
/// The FBX SDK reads an empty scene from an ASCII file with a very long string, so there a long
/// stamp goes on in further properties.
constexpr std::string_view sequel_name = "leafwrap_continued_";
constexpr std::size_t longest_piece = 2000;
/// three.js takes any line of an ASCII file that has an opening brace for the start of a record.
constexpr std::string_view brace_entity = "&#123;";

template <class AnyFile>
auto& stamp_holder(AnyFile& file) {
    auto* settings = file.root.find("GlobalSettings");
    auto* properties = settings != nullptr ? settings->find("Properties70") : nullptr;
    return properties != nullptr ? *properties : file.root;
}

bool is_stamp(const Record& record) {
    return record.name == "P" &&
           (record.text() == stamp_name || record.text().starts_with(sequel_name));
}

} // namespace

std::string read_stamp(const File& file) {
    std::string stamp;
    for (const Record& property : stamp_holder(file).children) {
        if (is_stamp(property)) {
            stamp += replace_all(property.text(Properties::value_at), brace_entity, "{");
        }
    }
    return stamp;
}

void write_stamp(File& file, std::string_view stamp) {
    Record& holder = stamp_holder(file);
    std::erase_if(holder.children, is_stamp);
    const std::size_t step = file.binary ? stamp.size() : longest_piece;
    for (std::size_t at = 0; at < stamp.size(); at += step) {
        const std::string name = at == 0 ? std::string(stamp_name)
                                         : std::string(sequel_name) + std::to_string(at / step);
        const std::string piece =
            replace_all(stamp.substr(at, step), "{", file.binary ? "{" : brace_entity);
        holder.children.push_back(
            make_record("P", {text_value(name), text_value("KString"), text_value(""),
                              text_value("U"), text_value(piece)}));
    }
    holder.closed = true;
}

} // namespace leafwrap::fbx
