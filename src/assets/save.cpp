#include "leafwrap/assets/save.hpp"

#include "leafwrap/assets/side_files.hpp"
#include "leafwrap/formats/open.hpp"

#include <algorithm>

namespace leafwrap {
namespace {

using Route = AssetFile::Route;

fs::path with_fingerprint(fs::path path, const Rope& content) {
    return path.replace_extension(
        from_utf8(fmt::format(".{}{}", fingerprint(content), utf8(path.extension()))));
}

/// Decides where one model's buffer and side files go.
class ModelPlanner {
public:
    ModelPlanner(const LoadedFile& loaded, InputLog& log, Destinations& destinations,
                 SavePlan& plan)
        : loaded_(loaded), file_(loaded.file), log_(log), destinations_(destinations), plan_(plan) {
        if (loaded.document) {
            references_ = loaded.document->references();
        }
    }

    void plan(const Edits& edits) {
        if (!file_.in_place()) {
            plan_material_files();
        }
        if (edits.empty() && can_copy_bytes()) {
            for (const SideFile& buffer : buffers()) {
                plan_copy(buffer, false);
            }
            add_model_file(file_.output, {loaded_.bytes});
        } else {
            plan_written(edits);
        }
    }

private:
    std::vector<SideFile> buffers() const {
        std::vector<SideFile> found;
        for (const Reference& reference : references_) {
            if (reference.kind == Reference::Kind::buffer) {
                if (const auto side = find_side_file(file_, reference.path, log_)) {
                    found.push_back(*side);
                }
            }
        }
        return found;
    }

    /// A copied .gltf keeps its buffers' names, unless one is the name of another output's.
    bool can_copy_bytes() const {
        const auto can_stay = [&](const SideFile& buffer) {
            const fs::path namesake = fs::path(buffer.path).replace_extension(".gltf");
            const bool is_own = is_same_file(namesake, file_.input()) &&
                                file_.output.filename() == file_.relative.filename();
            return !buffer.relative.empty() && extension_of(buffer.path) == ".bin" &&
                   (is_own || !is_file(namesake));
        };
        const std::vector<SideFile> all = buffers();
        return file_.route != Route::assimp && rebased_.empty() &&
               extension_of(file_.output) == extension_of(file_.relative) &&
               std::all_of(all.begin(), all.end(), can_stay);
    }

    /// The file behind a reference to a texture or an MTL, unless it is found from anywhere.
    std::optional<SideFile> material_file(const Reference& reference) const {
        if (reference.kind == Reference::Kind::buffer) {
            return std::nullopt;
        }
        std::optional<SideFile> side = find_texture(file_, reference.path, log_);
        const bool is_whole =
            side && side->relative.empty() && from_utf8(reference.path).is_absolute();
        return is_whole ? std::nullopt : side;
    }

    static bool can_copy(const SideFile& side) {
        return side.within_root && !side.relative.empty() && is_material_file(side);
    }

    bool is_found_from_output(const Reference& reference, const fs::path& place) const {
        return real_path(file_.output.parent_path() / from_utf8(reference.path)) ==
               real_path(place);
    }

    /// A copy of an MTL would lose a texture that cannot go with it, so the original then serves.
    bool lists_must_stay() const {
        return file_.route != Route::copy &&
               std::any_of(references_.begin(), references_.end(), [&](const Reference& reference) {
                   const auto side = reference.kind == Reference::Kind::indirect
                                         ? material_file(reference)
                                         : std::nullopt;
                   return side && !can_copy(*side) && !is_found_from_output(reference, side->path);
               });
    }

    void plan_material_files() {
        const bool lists_stay = lists_must_stay();
        for (const Reference& reference : references_) {
            const bool is_direct = reference.kind == Reference::Kind::direct;
            const std::optional<SideFile> side = material_file(reference);
            if (!side || (lists_stay && !is_direct)) {
                continue;
            }
            const bool can_rename = is_direct && file_.route != Route::copy;
            const bool copied = can_copy(*side) && !lists_stay;
            const fs::path place = copied ? plan_copy(*side, can_rename) : side->path;
            if (copied ? place == file_.output_root / side->relative
                       : is_found_from_output(reference, place)) {
                continue;
            }
            if (can_rename) {
                rebased_[reference.path] = path_from_output(place);
            } else {
                plan_.notes.push_back(fmt::format(
                    "{} is not an image in the input's folder, so it was not copied and will not "
                    "be found from the output; give a folder that holds it as INPUT.",
                    reference.path));
            }
        }
    }

    std::string path_from_output(const fs::path& place) const {
        const fs::path real = real_path(place);
        const fs::path relative = real.lexically_relative(real_path(file_.output.parent_path()));
        // There is no relative path from one drive to another.
        return utf8(relative.empty() ? real : relative);
    }

    /// Gives the place where the copy will be.
    fs::path plan_copy(const SideFile& side, bool can_rename) {
        fs::path target = file_.output_root / side.relative;
        if (is_same_file(target, side.path)) {
            return target;
        }
        if (!is_inside(real_path(target.parent_path()), real_path(file_.output_root))) {
            throw FileError(target, Error::Kind::refused,
                            "lies behind a link that leaves the output folder; remove the link");
        }
        const Rope content{log_.read(side.path)};
        const fs::path holder = destinations_.claim(target, side.path);
        const bool ours = is_same_file(holder, side.path) || file_holds(holder, content);
        bool differs = !(ours && destinations_.is_settled(target)) && !file_holds(target, content);
        if (!ours || (differs && !may_replace(target, side.path))) {
            if (!can_rename) {
                refuse_to_replace(target);
            }
            target = with_fingerprint(target, content);
            differs = !file_holds(target, content);
        }
        const bool planned =
            std::any_of(plan_.outputs.begin(), plan_.outputs.end(),
                        [&](const Output& output) { return output.file.path == target; });
        if (!planned) {
            plan_.outputs.push_back({.file = {target, content},
                                     .source = side.path,
                                     .is_copy = true,
                                     .differs = differs});
        }
        return target;
    }

    /// Whether nothing is at `target`, or only what an earlier run put there for the same purpose.
    bool may_replace(const fs::path& target, const fs::path& source) {
        if (!is_file(target)) {
            return true;
        }
        if (file_.in_place() || log_.includes(target)) {
            return false;
        }
        if (const fs::path earlier = destinations_.earlier_source(target); !earlier.empty()) {
            return is_same_file(earlier, source);
        }
        // In a mirror of a folder, the copy of a file has its name. Our own buffer is no copy.
        const fs::path root = real_path(file_.root);
        const bool among_inputs =
            is_inside(real_path(target), root) && !is_inside(real_path(file_.output_root), root);
        return (file_.in_folder && !among_inputs && source != file_.input()) ||
               is_read_by_old_output(target);
    }

    const std::vector<fs::path>& old_output_files() {
        if (!old_output_files_) {
            old_output_files_ = files_named_by(file_.output);
        }
        return *old_output_files_;
    }

    bool is_read_by_old_output(const fs::path& target) {
        const std::vector<fs::path>& files = old_output_files();
        return std::any_of(files.begin(), files.end(),
                           [&](const fs::path& file) { return is_same_file(file, target); });
    }

    [[noreturn]] static void refuse_to_replace(const fs::path& target) {
        fail(Error::Kind::refused,
             "its side file would replace {}, which is another file; remove that one, or write to "
             "another folder",
             utf8(target));
    }

    bool can_take(const fs::path& target, const Rope& content) {
        return destinations_.claim(target, file_.input()) == file_.input() &&
               (!is_file(target) || file_holds(target, content) ||
                (may_replace(target, file_.input()) &&
                 !destinations_.is_read_by_stranger(target, file_.output)));
    }

    fs::path plain_buffer() const { return fs::path(file_.output).replace_extension(".bin"); }

    Written write(const Edits& edits, bool fingerprinted) {
        const auto name_buffer = [&](const Rope& content) {
            const fs::path plain = plain_buffer();
            const bool is_free = !fingerprinted && can_take(plain, content);
            return utf8((is_free ? plain : with_fingerprint(plain, content)).filename());
        };
        return loaded_.document->write(edits, {extension_of(file_.output), rebased_, name_buffer});
    }

    void plan_written(const Edits& edits) {
        const Written written = write(edits, false);
        plan_.notes.insert(plan_.notes.end(), written.notes.begin(), written.notes.end());
        if (written.buffer_name.empty()) {
            add_model_file(file_.output, written.content);
            return;
        }
        const fs::path buffer = file_.output.parent_path() / from_utf8(written.buffer_name);
        if (!can_take(buffer, written.buffer)) {
            refuse_to_replace(buffer);
        }
        const bool is_new = !file_holds(buffer, written.buffer);
        if (is_gltf(extension_of(file_.output)) && is_new) {
            retire_old_buffers(edits, buffer);
        }
        add_model_file(buffer, written.buffer);
        add_model_file(file_.output, written.content);
        // The two are renamed as a pair, so that another run cannot leave half of its own.
        Output& model = plan_.outputs.back();
        model.differs |= is_new;
        std::prev(plan_.outputs.end(), 2)->differs = model.differs;
    }

    void retire_old_buffers(const Edits& edits, const fs::path& buffer) {
        plan_.rebuffered.push_back(file_.output);
        if (file_.in_place() && is_read_by_old_output(plain_buffer())) {
            plan_.notes.push_back(fmt::format(
                "Its data is now in {}; {} is kept as it was, in case another file reads it.",
                utf8(buffer.filename()), utf8(plain_buffer().filename())));
        }
        if (is_read_by_old_output(buffer)) {
            // The old JSON must never meet the new buffer, so the output first moves to a copy
            // under another name. The final names then do not depend on what was there before.
            const Written interim = write(edits, true);
            const fs::path copy = buffer.parent_path() / from_utf8(interim.buffer_name);
            plan_.outputs.push_back({.file = {copy, interim.buffer}, .interim = true});
            plan_.outputs.push_back({.file = {file_.output, interim.content}, .interim = true});
        }
    }

    void add_model_file(const fs::path& path, const Rope& content) {
        NewFile file{.path = path, .content = content, .durable = file_.in_place()};
        if (path == file_.input()) {
            file.path = behind_link(path);
            file.original_time = loaded_.modified;
        }
        plan_.outputs.push_back(
            {.file = file, .source = file_.input(), .differs = !file_holds(path, content)});
    }

    const LoadedFile& loaded_;
    const AssetFile& file_;
    InputLog& log_;
    Destinations& destinations_;
    SavePlan& plan_;
    std::vector<Reference> references_;
    std::map<std::string, std::string> rebased_;
    std::optional<std::vector<fs::path>> old_output_files_;
};

} // namespace

void plan_model(const LoadedFile& loaded, const Edits& edits, InputLog& log,
                Destinations& destinations, SavePlan& plan) {
    ModelPlanner(loaded, log, destinations, plan).plan(edits);
}

} // namespace leafwrap
