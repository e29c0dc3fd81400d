#include "leafwrap/preview/sheet.hpp"

#include "appearance.hpp"
#include "sheet_layout.hpp"
#include "sheet_render.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace leafwrap {
namespace {

using sheet::Layout;
using sheet::Look;
using sheet::Pair;
using Text = Layout::Text;

constexpr int sheet_columns = 4;
/// Off the axes, along which cards and boxes are often seen edge on.
constexpr float main_yaw = 20;

/// Past these a picture can no longer be scanned, and a note says what was left out.
constexpr std::size_t most_levels = 24;
constexpr std::size_t most_assets = 1000;
constexpr std::size_t most_notes = 8;
constexpr std::size_t most_measures = 32;

/// One level of an exhibit before and after, from one side.
class Comparison {
public:
    Comparison(const Subject& subject, const Exhibit& exhibit, const Exhibit::Level& level,
               float yaw = main_yaw)
        : before_(subject, level, false, sheet::frame(subject, exhibit, yaw)),
          after_(subject, level, true, before_.camera()) {}

    std::vector<Pair> draw(std::span<const Look> looks, int size) const {
        std::vector<sheet::Canvas> before = render(before_, looks, size);
        std::vector<sheet::Canvas> after = render(after_, looks, size);
        std::vector<Pair> pairs;
        pairs.reserve(looks.size());
        for (std::size_t look = 0; look < looks.size(); ++look) {
            pairs.push_back({std::move(before[look]), std::move(after[look]), looks[look].caption});
        }
        return pairs;
    }

    /// Under the main light.
    Pair draw(const std::string& caption, int size) const {
        return std::move(draw(std::array{Look{caption}}, size).front());
    }

private:
    sheet::Stage before_;
    sheet::Stage after_;
};

std::size_t triangle_count(const Subject& subject, const Exhibit::Level& level, bool baked) {
    std::size_t count = 0;
    for (const Exhibit::Piece& piece : level.pieces) {
        const Scene& scene = scene_of(subject, piece, baked);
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

/// What is worth seeing besides the main light.
std::vector<Look> further_looks(const Subject& subject, const Exhibit& exhibit) {
    std::vector<Look> looks;
    if (exhibit.plant) {
        looks = {{"Low sun on the right", Look::Kind::lit, {1, 0.14F, 0.25F}},
                 {"Sun behind", Look::Kind::lit, {0.2F, 0.8F, -0.55F}}};
    }
    if (exhibit.plant || subject.packed.empty()) {
        looks.push_back({"Normals as colours", Look::Kind::normals});
    }
    if (subject.occlusion) {
        looks.push_back({"Occlusion", Look::Kind::occlusion});
    }
    const auto unlit = std::ranges::find_if(
        subject.packed, [](const PackedChannel& packed) { return packed.content != "wrapped"; });
    if (unlit != subject.packed.end()) {
        looks.push_back({"Packed directions: " + unlit->content, Look::Kind::packed});
    }
    if (has_unstated_backs(subject, exhibit)) {
        looks.push_back({"Back faces reversed", Look::Kind::lit_two_sided});
    }
    return looks;
}

void add_lead(Layout& layout, const Subject& subject, const Exhibit& exhibit, bool named) {
    const Exhibit::Level& level = exhibit.levels.front();
    std::vector<Pair> small;
    if (!exhibit.plant) {
        // An outline does not change with the light, but its cracks do with the view.
        for (const auto& [caption, turn] : {std::pair("Side", 50), std::pair("Back", 190)}) {
            const Comparison turned(subject, exhibit, level, main_yaw + turn);
            small.push_back(turned.draw(caption, layout.panel_size()));
        }
    }
    const Comparison front(subject, exhibit, level);
    std::ranges::move(front.draw(further_looks(subject, exhibit), layout.panel_size()),
                      std::back_inserter(small));
    const std::size_t beside = std::min(small.size(), layout.beside_lead());
    layout.add_lead(front.draw(named ? exhibit.name : "", layout.lead_size()),
                    std::span(small).first(beside));
    for (const Pair& pair : std::span(small).subspan(beside)) {
        layout.add_pair(pair);
    }
}

/// A pair for each level of each plant. If they are too many, the detailed levels go first.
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
        notes.push_back(fmt::format("The sheet shows {} of {} plants and levels; a .html preview "
                                    "has them all.",
                                    most_levels, shown.size()));
        std::ranges::sort(shown, {},
                          [](const auto& entry) { return std::pair(entry.second, entry.first); });
        shown.resize(most_levels);
        std::ranges::sort(shown);
    }
    for (const auto& [index, rank] : shown) {
        const Exhibit& exhibit = all[index];
        const Exhibit::Level& level = exhibit.levels[rank];
        std::string caption = all.size() > 1 ? exhibit.name : "";
        if (exhibit.levels.size() > 1) {
            caption += fmt::format("{}LOD{}", caption.empty() ? "" : " · ", level.lod);
        }
        Pair pair = Comparison(subject, exhibit, level).draw(caption, layout.panel_size());
        const std::size_t before = triangle_count(subject, level, false);
        const std::size_t after = triangle_count(subject, level, true);
        pair.remark = before == after ? fmt::format("{} triangles", fmt::group_digits(after))
                                      : fmt::format("{} → {} triangles", fmt::group_digits(before),
                                                    fmt::group_digits(after));
        layout.add_pair(pair);
    }
}

/// What a reader must know to trust the pictures.
void add_legend(Layout& layout, const Subject& subject, const Exhibit& exhibit) {
    if (find_packed(subject, "outline") != nullptr) {
        layout.add_text(Text::body, "The outline is an inverted hull: along the shading normals "
                                    "before, and along the packed directions after.");
    }
    if (find_packed(subject, "wrapped") != nullptr) {
        layout.add_text(Text::body, "After is lit by the packed normals, as in your own shader.");
    }
    if (has_unstated_backs(subject, exhibit)) {
        layout.add_text(Text::body,
                        subject.files.front().after.format.name +
                            " does not say how to draw back faces. Here they keep their normals, "
                            "as with leafwrap's shader snippets or --backfaces duplicate. \"Back "
                            "faces reversed\" is what a stock two-sided material shows.");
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

/// An overview is about as wide as it is tall, until its pictures would be too small to judge.
int overview_columns(std::size_t assets) {
    constexpr std::size_t long_sheet = 200;
    const int square = static_cast<int>(std::ceil(std::sqrt(assets / 2.0)));
    return assets > long_sheet ? 6 : std::clamp(square, 2, 4);
}

} // namespace

Preview draw_sheet(const Subject& subject) {
    Layout layout(sheet_columns);
    layout.add_header(subject.title, subject.command);
    const std::vector<Exhibit> all = exhibits(subject);
    if (all.empty()) {
        return finish(layout, {"There is nothing to draw."});
    }
    const Exhibit& lead = largest(all);
    std::vector<std::string> notes;
    add_lead(layout, subject, lead, all.size() > 1);
    add_levels(layout, subject, all, notes);
    layout.add_table(
        std::span(subject.measures).first(std::min(subject.measures.size(), most_measures)));
    add_legend(layout, subject, lead);
    std::ranges::copy(drawing_notes(subject, all), std::back_inserter(notes));
    return finish(layout, std::move(notes));
}

Preview draw_overview(std::size_t count,
                      const std::function<std::optional<Subject>(std::size_t)>& subject) {
    Layout layout(overview_columns(count));
    layout.add_header("Before and after", "Each asset's largest plant, at its most detailed level");
    std::vector<std::string> notes;
    std::size_t drawn = 0;
    std::size_t next = 0;
    for (; next < count && drawn < most_assets; ++next) {
        const std::optional<Subject> asset = subject(next);
        const std::vector<Exhibit> all = asset ? exhibits(*asset) : std::vector<Exhibit>();
        if (!asset || all.empty()) {
            continue;
        }
        const Exhibit& lead = largest(all);
        Pair pair =
            Comparison(*asset, lead, lead.levels.front()).draw(asset->title, layout.panel_size());
        pair.remark = all.size() > 1 ? fmt::format("1 of {} plants", all.size()) : "";
        layout.add_pair(pair);
        ++drawn;
        for (const std::string& note : drawing_notes(*asset, {&lead, 1})) {
            notes.push_back(asset->title + ": " + note);
        }
    }
    if (next < count) {
        notes.insert(notes.begin(), fmt::format("The last {} assets are not shown; preview one "
                                                "subfolder at a time.",
                                                count - next));
    }
    if (drawn == 0) {
        notes.emplace_back("There is nothing to draw.");
    } else if (drawn < next) {
        layout.add_text(Text::body, fmt::format("Not shown, since they were left alone or failed: "
                                                "{} of {} assets.",
                                                next - drawn, count));
    }
    return finish(layout, std::move(notes));
}

} // namespace leafwrap
