#pragma once

#include "history.hpp"
#include "leafwrap/pipeline/bake.hpp"

#include <set>

namespace leafwrap::pipeline {

/// Values on their way into a channel.
struct Payload {
    Operation operation = Operation::wrap;
    std::string content;
    Target target;
    /// One of these: directions to pack, light (NaN leaves a vertex alone), or neither if the
    /// earlier bake's values are to be carried over.
    Array<Vec3> directions;
    Array<float> light;
};

/// One mesh while it is baked. It starts as the artist left it.
struct Draft {
    /// As it will be written, before twins.
    Mesh mesh;
    /// As it was read, without twins. It is split along with `mesh`.
    Mesh read;
    /// The verified record of earlier bakes, and the one that this bake will leave.
    MeshRecord past;
    MeshRecord record;
    /// Its values and set edits are filled in from `mesh` at the end.
    MeshEdit edit;
    std::vector<Payload> payloads;

    bool adds_normals = false;
    bool writes_normals = false;
    bool writes_tangents = false;
    std::set<std::size_t> written_uv_sets;
    std::set<std::size_t> written_color_sets;

    /// Appends a copy of each vertex in `sources`, and takes the renumbered triangles.
    void split(const Array<std::uint32_t>& sources, const Array<Triangle>& triangles);
    /// Takes back the splits that an earlier bake made for tangents which are no longer wanted.
    void rejoin();

private:
    void renumber(std::size_t kept, const Array<std::uint32_t>& copies,
                  const Array<Triangle>& triangles);
};

/// One file while it is baked.
struct FileDraft {
    const Source* source = nullptr;
    History history;
    /// By mesh, and for a copy by its part as well.
    std::map<std::pair<std::size_t, std::optional<std::size_t>>, Draft> drafts;
    /// The running operation's.
    Section section;
    FileResult result;

    /// Drafts every mesh that earlier bakes touched, with the other operation's work carried over.
    FileDraft(const Source& file, Operation running);

    /// The draft of a part's mesh, or of a copy for that part alone.
    Draft& draft_for(std::size_t part, bool copy);
    /// The running operation has been here before, with this very section.
    bool is_up_to_date() const;

    Operation operation;
};

/// "mesh 'Leaves' of oak.glb".
std::string describe(const FileDraft& file, const Draft& draft);

/// Turns the drafts into the file's edits, stamp and counts.
void finish(FileDraft& file);

} // namespace leafwrap::pipeline
