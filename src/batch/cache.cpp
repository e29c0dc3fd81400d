#include "leafwrap/batch/cache.hpp"

#include "leafwrap/core/digest.hpp"
#include "leafwrap/pipeline/bake.hpp"
#include "summary_json.hpp"

namespace leafwrap {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cache::Entry, recipe, reads, outputs, summary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cache::Origin, source, fingerprint)

namespace {

constexpr std::string_view cache_name = ".leafwrap-cache";

/// The first line: a version, and a fingerprint of the rest.
std::string heading_for(const Bytes& body) {
    return fmt::format("leafwrap cache 1 {}\n", fingerprint({body}));
}

/// The size tells most builds of one version apart, and costs nothing to find.
std::string program_identity() {
    std::error_code ignored;
    return fmt::format("{} {} {}", LEAFWRAP_VERSION, method_revision,
                       fs::file_size(platform::own_program(), ignored));
}

bool still_holds(const fs::path& path, const std::string& print, Fingerprints& fingerprints) {
    if (print == present_file || print == absent_file) {
        return is_file(path) == (print == present_file);
    }
    return fingerprints.of(path) == print;
}

} // namespace

Cache::Cache(const fs::path& file, std::string variant)
    : file_(file), folder_(absolute_path(file.parent_path())), variant_(std::move(variant)) {
    if (enabled()) {
        variant_ += program_identity();
        load();
    }
}

void Cache::load() {
    if (!is_file(file_)) {
        return;
    }
    try {
        const Bytes bytes = platform::read_file(file_);
        const std::size_t start = as_text(bytes).find('\n') + 1;
        const Bytes body = bytes.slice(start, bytes.size() - start);
        if (as_text(bytes).substr(0, start) == heading_for(body)) {
            const auto json = nlohmann::json::parse(body.begin(), body.end());
            json.at("assets").get_to(entries_);
            json.at("outputs").get_to(origins_);
        }
    } catch (const std::exception&) {
        entries_.clear();
        origins_.clear();
    }
}

std::string Cache::key_of(const fs::path& path) const {
    return utf8(absolute_path(path).lexically_proximate(folder_));
}

fs::path Cache::path_of(const std::string& key) const {
    return (folder_ / from_utf8(key)).lexically_normal();
}

std::string Cache::recipe_of(const Job& job) const {
    Digest digest;
    digest.add(variant_).add(static_cast<std::uint64_t>(job.settings->action));
    for (const auto& [name, setting] : job.settings->given) {
        const OptionSpec& option = *find_option(name);
        for (const std::string& item : setting.items) {
            digest.add(name).add(is_path_item(option, item) ? key_of(from_utf8(item)) : item);
        }
    }
    for (const AssetFile& file : job.files) {
        digest.add(key_of(file.root)).add(utf8(file.relative)).add(file.in_folder ? 1 : 0);
        digest.add(file.output.empty() ? "" : key_of(file.output));
    }
    return digest.add(job.sheet.empty() ? "" : key_of(job.sheet)).hex();
}

bool Cache::recall(const Job& job, Fingerprints& fingerprints, AssetReport& report) const {
    if (!enabled()) {
        return false;
    }
    std::unique_lock lock(mutex_);
    const auto found = entries_.find(key_of(job.lead().output));
    if (found == entries_.end()) {
        return false;
    }
    const Entry entry = found->second;
    lock.unlock();

    const auto holds = [&](const auto& file) {
        return still_holds(path_of(file.first), file.second, fingerprints);
    };
    if (entry.recipe != recipe_of(job) || entry.summary.files.size() != job.files.size() ||
        !std::all_of(entry.reads.begin(), entry.reads.end(), holds) ||
        !std::all_of(entry.outputs.begin(), entry.outputs.end(), holds)) {
        return false;
    }
    report.summary = entry.summary;
    for (const auto& [key, print] : entry.reads) {
        if (print != absent_file) {
            report.reads.push_back(path_of(key));
        }
    }
    for (const auto& output : entry.outputs) {
        report.outputs.push_back(path_of(output.first));
    }
    return true;
}

void Cache::remember(const Job& job, const InputLog& log, const SavePlan& plan,
                     const std::vector<std::string>& prints, const BakeSummary& summary) {
    Entry entry{.recipe = recipe_of(job), .summary = summary};
    for (const auto& [path, print] : log.files()) {
        std::string& known = entry.reads[key_of(path)];
        known = known.empty() || known == present_file ? print : known;
    }
    const std::scoped_lock lock(mutex_);
    for (std::size_t index = 0; index < plan.outputs.size(); ++index) {
        const Output& output = plan.outputs[index];
        if (!output.interim) {
            const std::string key = key_of(output.file.path);
            entry.reads.erase(key);
            entry.outputs[key] = prints[index];
            origins_[key] = {key_of(output.source), prints[index]};
        }
    }
    entries_[key_of(job.lead().output)] = std::move(entry);
    changed_ = true;
}

fs::path Cache::source_of(const fs::path& output) const {
    const std::scoped_lock lock(mutex_);
    const auto found = origins_.find(key_of(output));
    return found == origins_.end() ? fs::path() : path_of(found->second.source);
}

bool Cache::is_as_made(const fs::path& output) const {
    const std::scoped_lock lock(mutex_);
    const auto found = origins_.find(key_of(output));
    return found != origins_.end() && Fingerprints().of(output) == found->second.fingerprint;
}

void Cache::save() {
    if (!changed_) {
        return;
    }
    const auto is_gone = [&](const auto& file) { return !is_file(path_of(file.first)); };
    std::erase_if(origins_, is_gone);
    const auto lacks_one = [&](const std::map<std::string, std::string>& files) {
        return std::any_of(files.begin(), files.end(), [&](const auto& file) {
            return file.second != absent_file && is_gone(file);
        });
    };
    std::erase_if(entries_, [&](const auto& entry) {
        return lacks_one(entry.second.reads) || lacks_one(entry.second.outputs);
    });
    const Bytes body = to_bytes(json_text({{"assets", entries_}, {"outputs", origins_}}, -1));
    const NewFile file{file_, {to_bytes(heading_for(body)), body}};
    write_together({&file, 1});
}

fs::path default_cache_file(const Plan& plan) {
    if (!plan.output_folder.empty()) {
        return plan.output_folder / cache_name;
    }
    const fs::path caches = platform::user_cache_folder();
    if (plan.input_folders.empty() || caches.empty()) {
        return {};
    }
    return caches / "leafwrap" / Digest().add(utf8(real_path(plan.input_folders.front()))).hex();
}

} // namespace leafwrap
