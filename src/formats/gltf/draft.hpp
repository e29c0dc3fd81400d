#pragma once

#include "file.hpp"
#include "stamp.hpp"

namespace leafwrap::gltf {

/// An accessor's elements, `stride` bytes apart, in pieces of whole elements.
struct Content {
    enum class Role : std::uint8_t {
        attribute,
        /// A morph target, stored sparsely if the one that it replaces was.
        deltas,
        indices,
    };

    Shape shape;
    std::size_t count = 0;
    std::size_t stride = 0;
    /// None: all are zero, and are not stored.
    Rope pieces;
    Role role = Role::attribute;
    /// The values are those of the accessor that it replaces, repeated, so its bounds still hold.
    bool same_bounds = false;

    Rows rows() const { return {shape, count, stride, flatten(pieces)}; }
};

Content content_of(const Rows& rows);
Content index_content(const std::vector<Array<std::uint32_t>>& lists, Component component);

/// What becomes of an accessor or a view when the list is closed up.
struct Fate {
    /// Something that we understand named it in the file that was read.
    bool was_used = false;
    /// The entry whose index this one takes, if nothing uses that any more.
    std::optional<std::size_t> replaces;
};

struct DraftView {
    Fate fate;
    /// Absent if it exists only compressed.
    std::optional<Rope> stored;
    std::optional<MeshoptStream> compressed;
    /// Its JSON still says where in which of the file's buffers `stored` lies.
    bool in_source = false;
};

struct DraftAccessor {
    Fate fate;
    /// Set for a new one.
    std::optional<Content> content;
    /// An edited mesh uses it as it is.
    bool carried = false;
    std::optional<std::size_t> first_heir;
    Record::Accessor record;
};

/// The document being written. An edit never changes an accessor: it adds one and points the
/// primitive at it. Whatever is then unused hands its index and its place in a view to its
/// replacement, so what was shared stays right and what was not is overwritten.
struct Draft {
    explicit Draft(const File& source);

    const File& file;
    Json json;
    /// As the lists in `json`.
    std::vector<DraftAccessor> accessors;
    std::vector<DraftView> views;

    /// Takes over what an earlier bake recorded of the file's accessors.
    void recall(const Record& record);
    /// The index of an accessor with this content. Equal replacements of one accessor are one, and
    /// a copy that an earlier bake made goes back to its source if they are equal again.
    std::size_t add_accessor(Content content, std::optional<std::size_t> replaces = {});
    /// Keeps one of the file's accessors as it is, in a mesh that is edited.
    std::size_t carry(std::size_t accessor);
    /// Writes the accessor's min and max.
    void measure(std::size_t accessor);
    std::size_t add_view(Rope bytes, Json fields, std::optional<std::size_t> replaces = {});
};

/// Whether we know of every place where the document can name an accessor, a view or a buffer.
bool knows_all_uses(const Json& root);
/// Visits each index of an accessor in glTF's core and the extensions that we know.
void for_each_accessor_use(Json& root, const std::function<void(Json&)>& visit);
/// Visits each "bufferView" index below `count`, in unknown extensions too.
void for_each_view_use(Json& root, std::size_t count, const std::function<void(Json&)>& visit);

/// Gives new accessors their views, removes what is no longer used, and records what was added.
void settle(Draft& draft, Record& record);

/// The first half of settle. `successor` gives, for each accessor, the live one that will have
/// its index: itself, its replacement, or none.
void repack_views(Draft& draft, const std::vector<std::optional<std::size_t>>& successor);

/// Lays all views out in buffer 0, which has no URI yet, and gives its bytes.
Rope build_buffer(Draft& draft);
/// The GLB whose binary chunk is that buffer.
Rope to_glb(Json& json, const Rope& buffer, const Rope& other_chunks);

/// Takes the compression and quantization that are no longer used off the document's lists.
void update_extension_lists(Draft& draft);

} // namespace leafwrap::gltf
