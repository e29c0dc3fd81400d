#pragma once

#include "leafwrap/assets/load.hpp"
#include "leafwrap/assets/staging.hpp"

#include <set>

namespace leafwrap {

struct Output {
    NewFile file;
    /// The input that it is made from, or is a copy of.
    fs::path source;
    bool is_copy = false;
    /// The disk holds something else there now, or nothing.
    bool differs = true;
    /// It keeps the model readable between two renames, and is not part of the result.
    bool interim = false;
};

/// All that one asset writes, in the order in which it is renamed into place.
struct SavePlan {
    std::vector<Output> outputs;
    /// Models that get a new buffer, so that earlier ones of ours may be left over.
    std::vector<fs::path> rebuffered;
    std::vector<std::string> notes;
};

/// What the assets of one run have to agree on, since they share side files. Thread-safe.
class Destinations {
public:
    /// Gives the input from which an earlier run made an output, or nothing.
    using History = std::function<fs::path(const fs::path& output)>;
    explicit Destinations(History history) : history_(std::move(history)) {}

    /// Takes `target` for `source`, unless another has it. Gives the one that has it.
    fs::path claim(const fs::path& target, const fs::path& source);
    /// The input from which an earlier run made `target`. Nothing if that is unknown, or is gone.
    fs::path earlier_source(const fs::path& target) const;
    /// Whether a .gltf beside `model` reads `buffer`, and is neither that nor an output of ours.
    bool is_read_by_stranger(const fs::path& buffer, const fs::path& model);
    /// Whether this run has already put the copy in place, or found it there.
    bool is_settled(const fs::path& target) const;

    /// Writes what differs; with `rewrite`, all but the copies too. Throws a FileError.
    void commit(const SavePlan& plan, bool rewrite);
    /// At the end of a run: removes those left-over buffers that no .gltf beside them reads.
    void remove_superseded();

private:
    History history_;
    mutable std::mutex mutex_;
    std::map<fs::path, fs::path> claims_;
    std::set<fs::path> settled_;
    /// By folder: the real path of each file that a .gltf there reads, and the reader's name.
    std::map<fs::path, std::multimap<fs::path, fs::path>> readers_;
    /// The stems of those models, by folder.
    std::map<fs::path, std::set<fs::path>> rebuffered_;
};

/// Adds a model with its edits, its buffer and its side files. Nothing that is not ours is
/// replaced: the new file takes a name with its fingerprint, or is refused. Throws an Error.
void plan_model(const LoadedFile& loaded, const Edits& edits, InputLog& log,
                Destinations& destinations, SavePlan& plan);

} // namespace leafwrap
