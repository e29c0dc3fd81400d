#pragma once

#include "sheet_canvas.hpp"

namespace leafwrap::sheet {

/// Two square pictures of one size.
struct Pair {
    Canvas before;
    Canvas after;
    /// Written at the top left, and at the top right if there is room.
    std::string caption;
    std::string remark;
};

/// A sheet that is filled from the top down, on a grid whose cells each hold a pair.
class Layout {
public:
    enum class Text : std::uint8_t { body, note };
    /// A name and a value.
    using Entry = std::pair<std::string, std::string>;

    explicit Layout(int columns);

    /// The side of a picture that fills half a cell.
    int panel_size() const;
    /// The side of a picture of the lead pair, which covers all the columns but one.
    int lead_size() const;
    /// The pairs that fit beside the lead.
    std::size_t beside_lead() const { return columns_ - 1; }

    void add_header(std::string_view title, std::string_view subtitle);
    void add_lead(const Pair& lead, std::span<const Pair> beside);
    /// Takes the next free cell.
    void add_pair(const Pair& pair);
    /// In the next free cells. What is too long for a cell follows as text.
    void add_table(std::span<const Entry> entries);
    void add_text(Text kind, std::string_view text);

    Bytes finish();

private:
    int cell_width() const;
    /// Adds rows of pixels, and gives the first.
    int take(int rows);
    void add_cell(const Canvas& cell);

    int columns_;
    Canvas canvas_;
    /// The row of cells that is being filled: its top, and how many are taken.
    int row_top_ = 0;
    int row_cells_ = 0;
};

} // namespace leafwrap::sheet
