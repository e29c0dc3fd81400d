#pragma once

#include "sheet_canvas.hpp"

namespace leafwrap::sheet {

/// How text is drawn.
struct Pen {
    /// A capital's height in pixels.
    int size = 14;
    Color color{};
    bool bold = false;

    int line_height() const { return 2 * size; }
};

/// In pixels. All text is UTF-8.
int text_width(std::string_view text, const Pen& pen);

/// Breaks text into lines of at most `width` pixels, at spaces where it can.
std::vector<std::string> wrap_text(std::string_view text, const Pen& pen, int width);

/// The text, or if that is wider than `width` pixels, an ellipsis and its end.
std::string fit_text(std::string_view text, const Pen& pen, int width);

/// Draws one line. What falls outside the canvas is cut off.
void draw_text(Canvas& canvas, std::string_view text, const Pen& pen, int left, int top);

} // namespace leafwrap::sheet
