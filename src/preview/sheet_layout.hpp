#pragma once

#include "sheet_canvas.hpp"

namespace leafwrap::sheet {

/// Square panels side by side, with text beneath.
struct Card {
    std::vector<Canvas> panels;
    /// Written on each panel.
    std::vector<std::string> tags;
    /// Empty: none.
    std::string caption;
};

/// A picture that is filled from the top down.
class Layout {
public:
    enum class Text : std::uint8_t { title, heading, body, note };

    /// `content_width` leaves out the margins.
    explicit Layout(int content_width);

    /// The width of so many panels in a row.
    static int row_width(int panels, int panel_size);
    /// The size of each of so many panels that fill a row.
    static int panel_size(int panels, int row_width);

    void add_text(Text kind, std::string_view text);
    /// Cards are of one size, and as many go in each row as fit.
    void add_cards(std::span<const Card> cards);
    /// Names and values, in columns.
    void add_table(std::span<const std::pair<std::string, std::string>> entries);

    Bytes finish();

private:
    /// Adds rows, and gives the first.
    int take(int rows);

    int content_width_;
    Canvas canvas_;
};

} // namespace leafwrap::sheet
