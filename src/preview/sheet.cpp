#include "leafwrap/preview/sheet.hpp"

#include "sheet_layout.hpp"
#include "sheet_render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace leafwrap {
namespace {

using sheet::Card;
using sheet::Layout;
using sheet::Look;
using Text = Layout::Text;

constexpr int sheet_width = 1312;
/// Off the axes, along which cards and boxes are often seen edge on.
constexpr float main_yaw = 20;
constexpr int small_panels_in_row = 6;

/// Past these a picture can no longer be scanned, and a note says what was left out.
constexpr std::size_t most_levels = 24;
constexpr std::size_t most_assets = 1000;
constexpr std::size_t most_notes = 8;
constexpr std::size_t most_measures = 24;

/// Looks that share a camera.
struct View {
    float yaw = main_yaw;
    std::vector<Look> looks;
};

std::size_t triangle_count(const Subject& subject, const Exhibit::Level& level, bool baked) {
    std::size_t count = 0;
    for (const Exhibit::Piece& piece : level.pieces) {
        const Subject::File& file = subject.files[piece.file];
        const Scene& scene = baked ? file.after : file.before.scene;
        count += scene.meshes[scene.parts[piece.part].mesh].triangles.size();
    }
    return count;
}

/// Whether it is up to the engine how the plant's back faces are lit.
bool has_unstated_backs(const Subject& subject, const Exhibit& exhibit) {
    const Exhibit::Level& level = exhibit.levels.front();
    const bool has_twins =
        triangle_count(subject, level, true) > triangle_count(subject, level, false);
    return exhibit.plant && !has_twins && !subject.files.front().after.format.states_sidedness;
}

std::vector<View> main_views(const Subject& subject, const Exhibit& exhibit) {
    const Look normals{"normals", Look::Kind::normals};
    if (!exhibit.plant) {
        // An outline does not change with the light, but its cracks do with the view.
        return {{main_yaw + 50, {{"side"}}},
                {main_yaw + 190, {{"back"}}},
                {main_yaw, {{"front"}, {"outline directions", Look::Kind::packed}}}};
    }
    std::vector<Look> looks{{"sun on the left"},
                            {"low sun on the right", Look::Kind::lit, {1, 0.1F, 0.25F}},
                            {"sun behind", Look::Kind::lit, {0.2F, 0.8F, -0.55F}},
                            normals};
    if (subject.occlusion) {
        looks.push_back({"occlusion", Look::Kind::occlusion});
    }
    if (!subject.packed.empty() && subject.packed.front().content != "wrapped") {
        looks.push_back({"packed: " + subject.packed.front().content, Look::Kind::packed});
    }
    if (has_unstated_backs(subject, exhibit)) {
        looks.push_back({"back faces reversed", Look::Kind::lit_two_sided});
    }
    return {{main_yaw, looks}};
}

Card draw_row(const Subject& subject, const Exhibit& exhibit, bool baked) {
    const std::vector<View> views = main_views(subject, exhibit);
    Card row;
    for (const View& view : views) {
        for (const Look& look : view.looks) {
            row.tags.push_back(look.tag);
        }
    }
    const int size = Layout::panel_size(static_cast<int>(row.tags.size()), sheet_width);
    for (const View& view : views) {
        const sheet::Stage stage(subject, exhibit.levels.front(), baked,
                                 sheet::frame(subject, exhibit, view.yaw));
        std::ranges::move(render(stage, view.looks, size), std::back_inserter(row.panels));
    }
    return row;
}

Card draw_pair(const Subject& subject, const Exhibit& exhibit, const Exhibit::Level& level,
               int size) {
    const sheet::Camera camera = sheet::frame(subject, exhibit, main_yaw);
    const std::array<Look, 1> look{};
    Card pair{.tags = {"before", "after"}};
    for (const bool baked : {false, true}) {
        pair.panels.push_back(
            std::move(render(sheet::Stage(subject, level, baked, camera), look, size).front()));
    }
    return pair;
}

/// A small pair for each level of each plant. If they are too many, the detailed levels go first.
void add_levels(Layout& layout, const Subject& subject, const std::vector<Exhibit>& all,
                std::vector<std::string>& notes) {
    std::vector<std::pair<std::size_t, std::size_t>> shown;
    for (std::size_t exhibit = 0; exhibit < all.size(); ++exhibit) {
        for (std::size_t level = 0; level < all[exhibit].levels.size(); ++level) {
            shown.emplace_back(exhibit, level);
        }
    }
    if (shown.size() == 1) {
        return;
    }
    if (shown.size() > most_levels) {
        notes.push_back(fmt::format("The sheet shows {} of {} plants and levels; --foliage picks "
                                    "others.",
                                    most_levels, shown.size()));
        std::ranges::stable_sort(shown, {}, [](const auto& entry) { return entry.second; });
        shown.resize(most_levels);
        std::ranges::sort(shown);
    }
    std::vector<Card> cards;
    for (const auto& [index, rank] : shown) {
        const Exhibit& exhibit = all[index];
        const Exhibit::Level& level = exhibit.levels[rank];
        cards.push_back(draw_pair(subject, exhibit, level,
                                  Layout::panel_size(small_panels_in_row, sheet_width)));
        cards.back().caption =
            fmt::format("{}LOD{}: {} triangles", all.size() > 1 ? exhibit.name + ", " : "",
                        level.lod, triangle_count(subject, level, true));
    }
    layout.add_text(Text::heading, all.size() > 1 ? "Plants and their levels" : "Levels of detail");
    layout.add_cards(cards);
}

std::set<std::string> missing_textures(const Subject& subject, std::span<const Exhibit> shown) {
    std::set<std::pair<std::size_t, std::size_t>> materials;
    for (const Exhibit& exhibit : shown) {
        for (const Exhibit::Level& level : exhibit.levels) {
            for (const auto& [file, part] : level.pieces) {
                for (const auto material : subject.files[file].before.scene.parts[part].materials) {
                    materials.emplace(file, material);
                }
            }
        }
    }
    std::set<std::string> notes;
    for (const auto& [file, index] : materials) {
        const Source& source = subject.files[file].before;
        const Material& material = source.scene.materials[index];
        for (const auto& image : {material.color_image, material.opacity_image}) {
            if (image && !source.texture(*image)) {
                const std::string& path = source.scene.images[*image].path;
                notes.insert(fmt::format(
                    "Material \"{}\" is drawn plain: its texture{} is missing or unreadable.",
                    material.name, path.empty() ? "" : " " + path));
            }
        }
    }
    return notes;
}

/// What a reader must know to trust the pictures.
void add_legend(Layout& layout, const Subject& subject, const Exhibit& exhibit) {
    if (sheet::find_packed(subject, "outline") != nullptr) {
        layout.add_text(Text::body, "The outline is an inverted hull: along the shading normals "
                                    "before, and along the packed directions after.");
    }
    if (sheet::find_packed(subject, "wrapped") != nullptr) {
        layout.add_text(Text::body, "After is lit by the packed normals, as your shader would.");
    }
    const Format& format = subject.files.front().after.format;
    if (format.states_sidedness) {
        layout.add_text(Text::body, "Back faces follow the file's materials: reversed if "
                                    "double-sided, else not drawn.");
    } else if (has_unstated_backs(subject, exhibit)) {
        layout.add_text(
            Text::body,
            format.name + " does not say how to draw back faces. Here they keep their normals, as "
                          "with leafwrap's shader snippets or --backfaces duplicate. The last "
                          "column reverses them, as a stock two-sided material does.");
    }
}

Preview finish(Layout& layout, std::vector<std::string> notes) {
    for (std::size_t note = 0; note < std::min(notes.size(), most_notes); ++note) {
        layout.add_text(Text::note, notes[note]);
    }
    if (notes.size() > most_notes) {
        layout.add_text(Text::note, fmt::format("And {} more notes.", notes.size() - most_notes));
    }
    return {layout.finish(), std::move(notes)};
}

const Exhibit& largest(const std::vector<Exhibit>& all) {
    return *std::ranges::max_element(
        all, {}, [](const Exhibit& exhibit) { return exhibit.bounds.diagonal().norm(); });
}

/// An overview is about as wide as it is tall, until its panels would be too small to judge.
int pairs_in_row(std::size_t assets) {
    return std::clamp(static_cast<int>(std::ceil(std::sqrt(assets / 2.0))), 1, 6);
}

} // namespace

Preview draw_sheet(const Subject& subject) {
    Layout layout(sheet_width);
    layout.add_text(Text::title, subject.title);
    layout.add_text(Text::body, subject.command);
    const std::vector<Exhibit> all = exhibits(subject);
    if (all.empty()) {
        return finish(layout, {"There is nothing to draw."});
    }
    const Exhibit& lead = largest(all);
    const std::string which = all.size() > 1 ? ": " + lead.name : "";
    for (const bool baked : {false, true}) {
        layout.add_text(Text::heading, (baked ? "After" : "Before") + which);
        layout.add_cards(std::array{draw_row(subject, lead, baked)});
    }
    std::vector<std::string> notes;
    add_levels(layout, subject, all, notes);
    if (!subject.measures.empty()) {
        layout.add_text(Text::heading, "Measures");
        layout.add_table(
            std::span(subject.measures).first(std::min(subject.measures.size(), most_measures)));
    }
    add_legend(layout, subject, lead);
    std::ranges::copy(missing_textures(subject, all), std::back_inserter(notes));
    return finish(layout, std::move(notes));
}

Preview draw_overview(std::size_t count,
                      const std::function<std::optional<Subject>(std::size_t)>& subject) {
    constexpr int widest = 1600;
    constexpr int largest_panel = 420;
    const int panels = 2 * pairs_in_row(count);
    const int size = std::min(largest_panel, Layout::panel_size(panels, widest));
    std::vector<Card> cards;
    std::vector<std::string> notes;
    std::size_t next = 0;
    for (; next < count && cards.size() < most_assets; ++next) {
        const std::optional<Subject> asset = subject(next);
        const std::vector<Exhibit> all = asset ? exhibits(*asset) : std::vector<Exhibit>();
        if (!asset || all.empty()) {
            continue;
        }
        const Exhibit& lead = largest(all);
        cards.push_back(draw_pair(*asset, lead, lead.levels.front(), size));
        if (count > 1) {
            cards.back().caption =
                asset->title + (all.size() > 1 ? fmt::format(" (1 of {} plants)", all.size()) : "");
        }
        for (const std::string& note : missing_textures(*asset, {&lead, 1})) {
            notes.push_back(asset->title + ": " + note);
        }
    }
    if (next < count) {
        notes.insert(notes.begin(), fmt::format("The last {} assets are not shown; preview one "
                                                "subfolder at a time.",
                                                count - next));
    }
    if (cards.empty()) {
        notes.emplace_back("There is nothing to draw.");
    }
    const int drawn = std::max(2, 2 * static_cast<int>(cards.size()));
    Layout layout(Layout::row_width(std::min(panels, drawn), size));
    layout.add_cards(cards);
    return finish(layout, std::move(notes));
}

} // namespace leafwrap
