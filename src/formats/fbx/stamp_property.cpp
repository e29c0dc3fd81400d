#include "stamp_property.hpp"

#include "objects.hpp"

namespace leafwrap::fbx {
namespace {

constexpr std::string_view stamp_name = "leafwrap";
/// three.js takes any line of an ASCII file that has an opening brace for the start of a record.
constexpr std::string_view brace_entity = "&#123;";

template <class Root>
Root& stamp_holder(Root& root) {
    Root* settings = root.find("GlobalSettings");
    Root* properties = settings != nullptr ? settings->find("Properties70") : nullptr;
    return properties != nullptr ? *properties : root;
}

bool is_stamp(const Record& record) { return record.name == "P" && record.text() == stamp_name; }

} // namespace

std::string read_stamp(const File& file) {
    const std::vector<Record>& properties = stamp_holder(file.root).children;
    const auto found = std::ranges::find_if(properties, is_stamp);
    return found == properties.end()
               ? std::string()
               : replace_all(found->text(Properties::value_at), brace_entity, "{");
}

void write_stamp(File& file, const std::string& stamp) {
    Record& holder = stamp_holder(file.root);
    std::erase_if(holder.children, is_stamp);
    holder.children.push_back(make_record(
        "P", {text_value(std::string(stamp_name)), text_value("KString"), text_value(""),
              text_value("U"),
              text_value(file.binary ? stamp : replace_all(stamp, "{", brace_entity))}));
    holder.closed = true;
}

} // namespace leafwrap::fbx
