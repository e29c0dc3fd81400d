#include "sheet_layout.hpp"

#include "sheet_text.hpp"

#include <algorithm>

namespace leafwrap::sheet {
namespace {

constexpr int margin = 16;
constexpr int gap = 8;
/// Longer text is cut, since a name can be of any length.
constexpr std::size_t most_lines = 4;
constexpr int table_columns = 2;

constexpr Color paper{24, 28, 34};
constexpr Pen title_pen{3, {244, 246, 248}};
constexpr Pen heading_pen{2.2F, {178, 220, 130}};
constexpr Pen body_pen{1.6F, {158, 168, 180}};
constexpr Pen value_pen{1.6F, {232, 236, 240}};
constexpr Pen note_pen{1.6F, {240, 196, 110}};
constexpr Color tag_color{44, 58, 76};

/// In the order of Layout::Text.
constexpr std::array<Pen, 4> pens{title_pen, heading_pen, body_pen, note_pen};

void draw_card(Canvas& canvas, const Card& card, int left, int top) {
    const int size = card.panels.front().width;
    const Pen tag_pen{std::clamp(size / 190.0F, 1.3F, 2.4F), tag_color};
    for (std::size_t panel = 0; panel < card.panels.size(); ++panel) {
        const int x = left + static_cast<int>(panel) * (size + gap);
        canvas.paste(card.panels[panel], x, top);
        draw_text(canvas, fit_text(card.tags[panel], tag_pen, size - gap), tag_pen, x + gap,
                  top + gap / 4);
    }
    const int width = Layout::row_width(static_cast<int>(card.panels.size()), size);
    draw_text(canvas, fit_text(card.caption, value_pen, width), value_pen, left, top + size);
}

} // namespace

Layout::Layout(int content_width)
    : content_width_(content_width), canvas_{.width = content_width + 2 * margin} {
    take(margin);
}

int Layout::row_width(int panels, int panel_size) { return panels * (panel_size + gap) - gap; }

int Layout::panel_size(int panels, int row_width) { return (row_width + gap) / panels - gap; }

int Layout::take(int rows) {
    canvas_.extend(rows, paper);
    return canvas_.height() - rows;
}

void Layout::add_text(Text kind, std::string_view text) {
    const Pen& pen = pens.at(static_cast<std::size_t>(kind));
    std::vector<std::string> lines = wrap_text(text, pen, content_width_);
    if (lines.size() > most_lines) {
        lines.resize(most_lines);
        lines.back() = "...";
    }
    take(kind == Text::heading ? gap / 2 : 0);
    for (const std::string& line : lines) {
        const int top = take(pen.line_height());
        draw_text(canvas_, line, pen, margin, top);
    }
    take(gap / 2);
}

void Layout::add_cards(std::span<const Card> cards) {
    int left = content_width_;
    int top = 0;
    for (const Card& card : cards) {
        const int size = card.panels.front().width;
        const int width = row_width(static_cast<int>(card.panels.size()), size);
        if (left + width > content_width_) {
            left = 0;
            top = take(size + (card.caption.empty() ? 0 : value_pen.line_height()) + gap);
        }
        draw_card(canvas_, card, margin + left, top);
        left += width + gap;
    }
}

void Layout::add_table(std::span<const std::pair<std::string, std::string>> entries) {
    const int half = content_width_ / table_columns / 2;
    const int rows = (static_cast<int>(entries.size()) + table_columns - 1) / table_columns;
    const int first = take(rows * body_pen.line_height() + gap);
    for (int entry = 0; entry < std::ssize(entries); ++entry) {
        const auto& [name, value] = entries[entry];
        const int left = margin + entry / rows * 2 * half;
        const int top = first + entry % rows * body_pen.line_height();
        draw_text(canvas_, fit_text(name, body_pen, half - gap), body_pen, left, top);
        draw_text(canvas_, fit_text(value, value_pen, half - gap), value_pen, left + half, top);
    }
}

Bytes Layout::finish() {
    take(margin - gap);
    return encode_png(canvas_);
}

} // namespace leafwrap::sheet
