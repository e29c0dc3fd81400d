#pragma once

#include "sheet_canvas.hpp"

namespace leafwrap::sheet {

/// How text is drawn. The font has ASCII and the degree sign; any other character shows as "?".
struct Pen {
    /// Pixels for each of the font's units, of which a capital is 7 tall.
    float scale = 1;
    Color color{};

    int line_height() const { return static_cast<int>(14 * scale); }
};

/// Breaks UTF-8 text into lines of at most `width` pixels, at spaces where it can.
std::vector<std::string> wrap_text(std::string_view text, const Pen& pen, int width);

/// The text, or if that is wider than `width` pixels, "..." and its end.
std::string fit_text(std::string_view text, const Pen& pen, int width);

/// Draws one line. What falls outside the canvas is cut off.
void draw_text(Canvas& canvas, std::string_view text, const Pen& pen, int left, int top);

} // namespace leafwrap::sheet
