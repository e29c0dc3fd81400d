#include "findings.hpp"

#include <fmt/format.h>

#include <set>

namespace leafwrap::plants {
namespace {

constexpr std::size_t most_doubts = 8;
/// More cards than any billboard of a whole plant has.
constexpr std::size_t crown_of_billboards = 32;

constexpr std::array<const char*, shape_count> shape_names = {
    "camera-facing card", "open sheet", "narrow blade", "thin plate", "tangled sheet",
    "painted area",       "open shell", "tube",         "solid"};

/// "960 open sheets, 2 tubes".
std::string count_shapes(const Patch& patch, Shapes shapes) {
    std::string text;
    for (std::size_t index = 0; index < shape_count; ++index) {
        const std::size_t count = patch.cut().tallies[patch.number][index].pieces;
        if (count > 0 && shapes.has(static_cast<Shape>(index))) {
            text += fmt::format("{}{} {}{}", text.empty() ? "" : ", ", count, shape_names.at(index),
                                count > 1 ? "s" : "");
        }
    }
    return text;
}

std::string joined(const std::string& first, const std::string& second) {
    return first + (first.empty() || second.empty() ? "" : "; ") + second;
}

/// A name as one word of a shell's command line.
std::string shell_word(const std::string& name) {
    std::string word = "'";
    for (const char letter : name.empty() ? std::string("*") : name) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

void add_idle_globs(const Inventory& inventory, const std::vector<std::string>& globs,
                    std::vector<std::string>& doubts) {
    for (const std::string& glob : globs) {
        if (std::none_of(inventory.patches.begin(), inventory.patches.end(),
                         [&](const Patch& patch) {
                             return any_matches({&glob, 1}, *patch.item->scene,
                                                patch.item->placed(), patch.material);
                         })) {
            doubts.push_back(fmt::format("--foliage {} matches no node, mesh or material; "
                                         "`leafwrap inspect` lists their names",
                                         shell_word(glob)));
        }
    }
}

} // namespace

void add_findings(const Patch& patch, const Verdict& verdict, bool asset_has_foliage,
                  std::vector<Finding>& findings) {
    const Tally all = patch.tally();
    const Pick* foliage = verdict.foliage;
    std::size_t rest = all.triangles;
    if (foliage != nullptr) {
        findings.push_back({patch.material, Role::foliage, foliage->tally.triangles,
                            joined(count_shapes(patch, foliage->shapes), verdict.reason)});
        rest -= foliage->tally.triangles;
    }
    if (rest == 0) {
        return;
    }
    if (verdict.barred == Role::collider || verdict.barred == Role::excluded) {
        findings.push_back(
            {patch.material, *verdict.barred, rest,
             verdict.barred == Role::collider ? "named as a collider" : "named by --exclude"});
        return;
    }
    const Shapes shapes = foliage != nullptr ? ~foliage->shapes : any_shape;
    const Hint hint = patch.naming.hint;
    const bool is_named = hint == Hint::wood && foliage == nullptr;
    const bool is_wood =
        is_named || ((asset_has_foliage || hint <= Hint::nearby) && hint != Hint::setting &&
                     2 * patch.tally({Shape::tube}).area > patch.tally(shapes).area);
    const std::string reason = foliage != nullptr ? "beside the foliage in its material"
                               : is_named && verdict.reason.empty() ? "named as wood"
                                                                    : verdict.reason;
    findings.push_back({patch.material, verdict.barred.value_or(is_wood ? Role::wood : Role::other),
                        rest, joined(count_shapes(patch, shapes), reason)});
}

std::vector<std::string> list_doubts(const Inventory& inventory,
                                     const std::vector<Verdict>& verdicts,
                                     const SurveyOptions& options) {
    const bool has_foliage =
        std::any_of(verdicts.begin(), verdicts.end(),
                    [](const Verdict& verdict) { return verdict.foliage != nullptr; });
    std::vector<std::string> doubts;
    std::set<std::string> named;
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
        const Patch& patch = inventory.patches[index];
        const Verdict& verdict = verdicts[index];
        const bool is_billboard = verdict.barred == Role::billboard && !options.billboards &&
                                  (!has_foliage || patch.pieces().size() > crown_of_billboards);
        if (!(verdict.doubtful || is_billboard) || !named.insert(patch.label()).second ||
            named.size() > most_doubts) {
            continue;
        }
        const std::string name = shell_word(patch.label());
        const std::string flag =
            is_billboard
                ? "--billboards"
                : "--foliage " + name + (has_foliage ? " and name the other foliage too" : "");
        doubts.push_back(
            fmt::format("{} may be foliage but was left alone ({}); to wrap it, pass {}",
                        patch.label().empty() ? "An unnamed mesh" : name, verdict.reason, flag));
    }
    if (named.size() > most_doubts) {
        doubts.push_back(fmt::format("{} more may be foliage; `leafwrap inspect` lists every part",
                                     named.size() - most_doubts));
    }
    add_idle_globs(inventory, options.foliage, doubts);
    return doubts;
}

} // namespace leafwrap::plants
