#include "sheet_layout.hpp"

#include "sheet_text.hpp"

#include <algorithm>

namespace leafwrap::sheet {
namespace {

constexpr int content_width = 1574;
constexpr int margin = 20;
/// Between cells, and between the two pictures of a pair.
constexpr int gap = 10;
constexpr int divider = 2;
constexpr int corner_radius = 10;
/// Beside a table's text; and above it, or beside a caption.
constexpr int padding = 12;
constexpr int inset = 8;
/// Longer text is cut, since a name can be of any length.
constexpr std::size_t most_lines = 4;

// As on the page.
constexpr Color paper{251, 250, 246};
constexpr Color well{240, 239, 232};
constexpr Color ink{32, 40, 31};
constexpr Color muted{95, 104, 91};
constexpr Color sky_ink{34, 52, 70};

constexpr Pen title_pen{19, ink, true};
constexpr Pen body_pen{11, muted};
constexpr Pen value_pen{11, ink};
constexpr Pen note_pen{11, {160, 84, 0}};
constexpr Pen caption_pen{11, sky_ink};
constexpr Pen lead_pen{21, sky_ink, true};

Canvas join(const Pair& pair) {
    const int size = pair.before.width();
    Canvas cell(2 * size + divider, size, paper);
    cell.paste(pair.before, 0, 0);
    cell.paste(pair.after, size + divider, 0);
    cell.round_corners(corner_radius, paper);
    return cell;
}

Canvas captioned(const Pair& pair) {
    Canvas cell = join(pair);
    const int room = cell.width() - 2 * inset;
    const std::string caption = fit_text(pair.caption, caption_pen, room);
    // A long caption runs across the top of both pictures, so the divider makes way.
    const int size = pair.before.width();
    const int cleared =
        inset + text_width(caption, caption_pen) > size ? caption_pen.line_height() : 0;
    for (int y = 0; y < cleared; ++y) {
        std::fill_n(&cell.at(size, y), divider, cell.at(size + divider, y));
    }
    draw_text(cell, caption, caption_pen, inset, 1);
    const int remark_width = text_width(pair.remark, caption_pen);
    if (text_width(caption, caption_pen) + padding + remark_width <= room) {
        draw_text(cell, pair.remark, caption_pen, inset + room - remark_width, 1);
    }
    return cell;
}

/// Names on the left, and values on the right.
Canvas table_cell(std::span<const Layout::Entry> entries, int width, int height) {
    Canvas cell(width, height, well);
    cell.round_corners(corner_radius, paper);
    int top = inset;
    for (const auto& [name, value] : entries) {
        draw_text(cell, name, body_pen, padding, top);
        draw_text(cell, value, value_pen, width - padding - text_width(value, value_pen), top);
        top += body_pen.line_height();
    }
    return cell;
}

} // namespace

Layout::Layout(int columns)
    : columns_(columns), canvas_(content_width + 2 * margin, margin / 2, paper) {}

int Layout::panel_size() const { return ((content_width + gap) / columns_ - gap - divider) / 2; }

int Layout::cell_width() const { return 2 * panel_size() + divider; }

int Layout::lead_size() const {
    return ((columns_ - 1) * (cell_width() + gap) - gap - divider) / 2;
}

int Layout::take(int rows) {
    canvas_.extend(rows, paper);
    return canvas_.height() - rows;
}

void Layout::add_header(std::string_view title, std::string_view subtitle) {
    const std::string shown = fit_text(title, title_pen, content_width);
    const int top = take(title_pen.line_height());
    draw_text(canvas_, shown, title_pen, margin, top);
    const int width = text_width(subtitle, body_pen);
    if (text_width(shown, title_pen) + margin + width <= content_width) {
        const int same_baseline = top + 3 * (title_pen.size - body_pen.size) / 2;
        draw_text(canvas_, subtitle, body_pen, margin + content_width - width, same_baseline);
    } else {
        add_text(Text::body, subtitle);
    }
    take(gap / 2);
}

void Layout::add_lead(const Pair& lead, std::span<const Pair> beside) {
    const int size = lead_size();
    Canvas cell = join(lead);
    draw_text(cell, "Before", lead_pen, margin, gap);
    draw_text(cell, "After", lead_pen, size + divider + margin, gap);
    const std::string caption = fit_text(lead.caption, caption_pen, size / 2);
    draw_text(cell, caption, caption_pen, cell.width() - margin - text_width(caption, caption_pen),
              margin);
    const int top = take(size + gap);
    canvas_.paste(cell, margin, top);

    const int step = (size - panel_size()) / std::max(columns_ - 2, 1);
    for (int index = 0; index < std::ssize(beside); ++index) {
        canvas_.paste(captioned(beside[index]), margin + cell.width() + gap, top + index * step);
    }
}

void Layout::add_cell(const Canvas& cell) {
    if (row_cells_ == 0) {
        row_top_ = take(cell.height() + gap);
    }
    canvas_.paste(cell, margin + row_cells_ * (cell_width() + gap), row_top_);
    row_cells_ = (row_cells_ + 1) % columns_;
}

void Layout::add_pair(const Pair& pair) { add_cell(captioned(pair)); }

void Layout::add_table(std::span<const Entry> entries) {
    std::vector<Entry> brief;
    std::vector<Entry> wordy;
    for (const Entry& entry : entries) {
        const int width = text_width(entry.first, body_pen) + text_width(entry.second, value_pen);
        (width + 3 * padding <= cell_width() ? brief : wordy).push_back(entry);
    }
    // Beside pictures the table is as tall as they are; in a row of its own, as low as will do.
    const bool beside = row_cells_ > 0;
    const std::size_t most = (panel_size() - 2 * inset) / body_pen.line_height();
    const std::size_t lines =
        beside ? most : std::min((brief.size() + columns_ - 1) / columns_, most);
    const int height =
        beside ? panel_size() : static_cast<int>(lines) * body_pen.line_height() + 2 * inset;
    for (std::size_t first = 0; first < brief.size(); first += lines) {
        add_cell(table_cell(std::span(brief).subspan(first, std::min(lines, brief.size() - first)),
                            cell_width(), height));
    }
    for (const auto& [name, value] : wordy) {
        add_text(Text::body, std::string(name).append(": ").append(value));
    }
}

void Layout::add_text(Text kind, std::string_view text) {
    const Pen& pen = kind == Text::note ? note_pen : body_pen;
    std::vector<std::string> lines = wrap_text(text, pen, content_width);
    if (lines.size() > most_lines) {
        lines.resize(most_lines);
        lines.back() = "…";
    }
    for (const std::string& line : lines) {
        const int top = take(pen.line_height());
        draw_text(canvas_, line, pen, margin, top);
    }
    row_cells_ = 0;
}

Bytes Layout::finish() {
    take(margin - gap);
    return encode_png(canvas_);
}

} // namespace leafwrap::sheet
