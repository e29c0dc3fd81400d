#include "leafwrap/batch/plan.hpp"

#include "leafwrap/batch/discovery.hpp"
#include "leafwrap/core/glob.hpp"
#include "leafwrap/core/platform.hpp"
#include "leafwrap/formats/assimp/assimp.hpp"
#include "leafwrap/formats/open.hpp"

#include <algorithm>
#include <set>

namespace leafwrap {
namespace {

using Route = AssetFile::Route;

/// The extension that --format stands for. Empty: the input's own.
std::string format_extension(const FileOptions& options) {
    static const std::map<std::string, std::string> exporter_ids{
        {"collada", "dae"}, {"glb2", "glb"}, {"gltf2", "gltf"}};
    if (options.format.empty()) {
        return {};
    }
    std::string name = fold_case(options.format.substr(options.format.starts_with('.') ? 1 : 0));
    if (const auto id = exporter_ids.find(name); id != exporter_ids.end()) {
        name = id->second;
    }
    if (!assimp_writes("." + name)) {
        fail(Error::Kind::usage, "--format {} cannot be written; choose one of {}", options.format,
             assimp_targets());
    }
    return "." + name;
}

bool layout_claims(const Settings& settings, const fs::path& file) {
    try {
        return settings.layout &&
               raw_layout_claims(*settings.layout, extension_of(file), platform::read_file(file));
    } catch (const Error&) {
        return false;
    }
}

Route choose_route(const AssetFile& file, const Settings& settings) {
    const std::string from = extension_of(file.relative);
    const std::string to = file.output.empty() ? from : extension_of(file.output);
    const FileOptions& options = settings.options.files;
    if (settings.action == Action::skip) {
        if (to != from) {
            throw FileError(file.input(), Error::Kind::usage,
                            fmt::format("a rule in {} skips it; change the rule to convert it",
                                        utf8(settings.config)));
        }
        return Route::copy;
    }
    if (settings.layout &&
        (layout_claims(settings, file.input()) || !has_model_extension(file.relative))) {
        if (to != from) {
            throw FileError(file.input(), Error::Kind::usage,
                            "a file with a layout cannot be converted; keep its extension");
        }
        return Route::raw;
    }
    const bool asks_assimp = options.writer == FileOptions::Writer::assimp;
    if (is_patched(from) && !asks_assimp && (to == from || (is_gltf(from) && is_gltf(to)))) {
        return Route::patch;
    }
    if (file.output.empty()) {
        return Route::assimp;
    }
    if ((to == from && !asks_assimp && options.format.empty()) ||
        !has_model_extension(file.relative)) {
        return Route::copy;
    }
    if (!assimp_writes(to)) {
        throw FileError(
            file.output, Error::Kind::usage,
            fmt::format("this format cannot be written; choose one of {}", assimp_targets()));
    }
    return Route::assimp;
}

class Planner {
public:
    explicit Planner(const PlanRequest& request) : request_(request), finder_(request.settings) {}

    Plan plan() {
        to_file_ = output_is_file();
        if (!request_.output.empty() && !to_file_) {
            plan_.output_folder = request_.output;
            if (is_file(request_.output)) {
                throw FileError(request_.output, Error::Kind::usage,
                                "is a file, but not a model's; give a folder or a model's name");
            }
        }
        for (const fs::path& input : request_.inputs) {
            if (is_folder(input)) {
                add_folder(input);
            } else {
                add_named(input);
            }
        }
        refuse_collisions();
        return std::move(plan_);
    }

private:
    bool output_is_file() {
        const fs::path& output = request_.output;
        const fs::path& first = request_.inputs.front();
        const std::string extension = extension_of(output);
        const bool is_model = has_model_extension(output) || assimp_writes(extension) ||
                              (extension == extension_of(first) && !is_folder(first));
        if (extension.empty() || is_folder(output) || !is_model) {
            return false;
        }
        if (request_.inputs.size() > 1 || is_folder(first)) {
            throw FileError(output, Error::Kind::usage,
                            "is one file, but the input is several or a folder; give -o a folder");
        }
        return true;
    }

    void add_folder(const fs::path& root) {
        plan_.input_folders.push_back(root);
        WalkOptions options{.follow_links = request_.follow_links, .aliases = !request_.in_place};
        if (!plan_.output_folder.empty()) {
            options.excluded.push_back(real_path(plan_.output_folder));
        }
        Walk walk = walk_folder(root, options);
        for (const fs::path& link : walk.links_left) {
            plan_.warnings.push_back(fmt::format(
                "{}: links out of the folder, so it is left alone; add --follow-links to take it",
                utf8(link)));
        }
        for (const fs::path& folder : walk.unreadable) {
            plan_.errors.push_back(
                fmt::format("{}: cannot be listed; check its permissions", utf8(folder)));
        }
        std::erase_if(walk.files, [&](const fs::path& file) {
            return !has_model_extension(file) &&
                   !layout_claims(*finder_.of(root / file), root / file);
        });
        if (walk.files.empty()) {
            plan_.warnings.push_back(fmt::format("{}: holds no model; check the path", utf8(root)));
        }
        for (const std::vector<fs::path>& group : group_siblings(walk.files)) {
            add_group({.root = root, .in_folder = true}, group);
        }
    }

    void add_named(const fs::path& named) {
        // In place, the file is replaced and the link to it stays.
        const fs::path input = request_.in_place ? behind_link(named) : named;
        const fs::path folder = input.parent_path();
        if (!siblings_.contains(folder)) {
            auto& groups = siblings_[folder];
            for (const std::vector<fs::path>& group : group_siblings(list_folder(folder))) {
                for (const fs::path& name : group) {
                    groups[name] = group;
                }
            }
        }
        const auto& groups = siblings_[folder];
        const auto group = groups.find(input.filename());
        add_group({.root = folder, .relative = input.filename()},
                  group != groups.end() ? group->second : std::vector{input.filename()});
    }

    /// `origin` has the root, and the name that was given if it was a file's.
    void add_group(const AssetFile& origin, const std::vector<fs::path>& group) {
        Job job;
        for (const fs::path& relative : group) {
            AssetFile file = origin;
            file.relative = relative;
            file.lod = lod_of_file(relative);
            const std::shared_ptr<const Settings> own = finder_.of(file.input());
            const bool skipped = own->action == Action::skip;
            if (!skipped && !job.settings) {
                job.settings = own;
            }
            const Settings& settings = skipped ? *own : *job.settings;
            if (!to_file_ || relative == origin.relative) {
                place_output(file, settings);
            }
            file.route = choose_route(file, settings);
            if (skipped) {
                add_job({.files = {file}, .settings = own});
            } else {
                job.files.push_back(file);
            }
        }
        if (!request_.sheets.empty() && job.settings) {
            job.sheet = request_.sheets / job.lead().relative;
            job.sheet += ".png";
        }
        add_job(std::move(job));
    }

    void add_job(Job job) {
        const bool is_wanted = !job.files.empty() && !(to_file_ && job.lead().output.empty());
        // An asset may be named twice, or by two of its siblings.
        if (is_wanted &&
            seen_.emplace(located(job.lead().input()), located(job.lead().output)).second) {
            plan_.jobs.push_back(std::move(job));
        }
    }

    void place_output(AssetFile& file, const Settings& settings) const {
        const FileOptions options =
            settings.action == Action::skip ? FileOptions() : settings.options.files;
        const std::string format = format_extension(options);
        const bool converts = !format.empty() && format != extension_of(file.relative) &&
                              !layout_claims(settings, file.input());
        if (request_.in_place) {
            const bool rewrites = options.writer == FileOptions::Writer::assimp ||
                                  (!format.empty() && !is_patched(format));
            if (converts || rewrites) {
                throw FileError(file.input(), Error::Kind::usage,
                                "a conversion loses data, so it is never made in place; give -o");
            }
            file.output_root = file.root;
            file.output = file.input();
        } else if (to_file_) {
            if (!format.empty() && format != extension_of(request_.output)) {
                throw FileError(request_.output, Error::Kind::usage,
                                fmt::format("is not a {} file; leave out --format", format));
            }
            file.output_root = request_.output.parent_path();
            file.output = request_.output;
        } else if (!request_.output.empty()) {
            file.output_root = request_.output;
            file.output = request_.output / file.relative;
            if (converts) {
                file.output.replace_extension(format);
            }
        }
        if (!request_.in_place && file.in_place()) {
            refuse_input_as_output(file.output);
        }
    }

    /// A file's name in its real folder: the entry that a rename would replace.
    fs::path located(const fs::path& file) {
        const auto [folder, is_new] = real_folders_.try_emplace(file.parent_path());
        if (is_new) {
            folder->second = real_path(file.parent_path());
        }
        return folder->second / file.filename();
    }

    [[noreturn]] static void refuse_input_as_output(const fs::path& output) {
        throw FileError(output, Error::Kind::usage,
                        "is both an input and an output; choose another output, or bake with "
                        "--in-place");
    }

    std::set<fs::path> all_inputs() {
        std::set<fs::path> inputs;
        std::set<const Settings*> settings;
        for (const Job& job : plan_.jobs) {
            settings.insert(job.settings.get());
            for (const AssetFile& file : job.files) {
                inputs.insert(located(file.input()));
                inputs.insert(located(behind_link(file.input())));
            }
        }
        for (const Settings* each : settings) {
            for (const fs::path& file : {each->config, from_utf8(each->options.proxy_file),
                                         from_utf8(each->options.files.layout)}) {
                inputs.insert(real_path(file));
            }
        }
        return inputs;
    }

    void refuse_collisions() {
        const std::set<fs::path> inputs = all_inputs();
        std::map<fs::path, fs::path> makers;
        const auto reserve = [&](const fs::path& output, const fs::path& maker) {
            if (output.empty()) {
                return;
            }
            // Asking the file system as well catches another spelling where case does not count.
            if (inputs.contains(located(output)) || is_same_file(output, maker)) {
                refuse_input_as_output(output);
            }
            const auto [earlier, is_new] = makers.emplace(located(output), maker);
            if (!is_new) {
                throw FileError(output, Error::Kind::usage,
                                fmt::format("would be written for both {} and {}; give each a run "
                                            "and an output of its own",
                                            utf8(earlier->second), utf8(maker)));
            }
        };
        for (const fs::path& output : request_.other_outputs) {
            reserve(output, "the run as a whole");
        }
        for (const Job& job : plan_.jobs) {
            for (const AssetFile& file : job.files) {
                reserve(file.in_place() ? fs::path() : file.output, file.input());
            }
            if (job.settings->action != Action::skip && !job.lead().output.empty()) {
                reserve(from_utf8(job.settings->options.files.export_proxy), job.lead().input());
                reserve(job.sheet, job.lead().input());
            }
        }
    }

    const PlanRequest& request_;
    SettingsFinder finder_;
    bool to_file_ = false;
    Plan plan_;
    std::set<std::pair<fs::path, fs::path>> seen_;
    std::map<fs::path, fs::path> real_folders_;
    /// By folder, then by name: the names of the asset that it belongs to.
    std::map<fs::path, std::map<fs::path, std::vector<fs::path>>> siblings_;
};

} // namespace

const AssetFile& Job::lead() const {
    const auto written = std::find_if(files.begin(), files.end(),
                                      [](const AssetFile& file) { return !file.output.empty(); });
    return written != files.end() ? *written : files.front();
}

Plan make_plan(const PlanRequest& request) { return Planner(request).plan(); }

} // namespace leafwrap
