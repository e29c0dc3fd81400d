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
/// Around the text in a cell.
constexpr int padding = 12;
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
    constexpr int inset = padding * 2 / 3;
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

std::vector<std::string> few_lines(std::string_view text, const Pen& pen, int width) {
    std::vector<std::string> lines = wrap_text(text, pen, width);
    if (lines.size() > most_lines) {
        lines.resize(most_lines);
        lines.back() = "…";
    }
    return lines;
}

/// The name on the left, and the value on the right in as many lines as it needs.
Canvas table_entry(std::string_view name, std::string_view value, int width) {
    const std::string shown = fit_text(name, body_pen, width / 2);
    const std::vector<std::string> lines =
        few_lines(value, value_pen, width - text_width(shown, body_pen) - padding);
    Canvas entry(width, static_cast<int>(lines.size()) * value_pen.line_height(), well);
    draw_text(entry, shown, body_pen, 0, 0);
    int top = 0;
    for (const std::string& line : lines) {
        draw_text(entry, line, value_pen, width - text_width(line, value_pen), top);
        top += value_pen.line_height();
    }
    return entry;
}

/// Stacks entries, in their order, into columns of at most `height`.
std::vector<Canvas> stack(const std::vector<Canvas>& entries, int height) {
    std::vector<Canvas> columns;
    for (const Canvas& entry : entries) {
        if (columns.empty() || columns.back().height() + entry.height() > height) {
            columns.emplace_back(entry.width(), 0);
        }
        columns.back().extend(entry.height(), well);
        columns.back().paste(entry, 0, columns.back().height() - entry.height());
    }
    return columns;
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

void Layout::add_table(std::span<const std::pair<std::string, std::string>> entries) {
    constexpr int inset = padding * 2 / 3;
    std::vector<Canvas> drawn;
    int height = 0;
    for (const auto& [name, value] : entries) {
        height = std::max(
            height,
            drawn.emplace_back(table_entry(name, value, cell_width() - 2 * padding)).height());
    }
    // Beside pictures the table is as tall as they are; in a row of its own, as low as will do.
    const int tallest = panel_size() - 2 * inset;
    while (height < tallest && (row_cells_ > 0 || std::ssize(stack(drawn, height)) > columns_)) {
        height = std::min(height + value_pen.line_height(), tallest);
    }
    for (const Canvas& column : stack(drawn, height)) {
        Canvas cell(cell_width(), height + 2 * inset, well);
        cell.paste(column, padding, inset);
        cell.round_corners(corner_radius, paper);
        add_cell(cell);
    }
}

void Layout::add_text(Text kind, std::string_view text) {
    const Pen& pen = kind == Text::note ? note_pen : body_pen;
    for (const std::string& line : few_lines(text, pen, content_width)) {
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
