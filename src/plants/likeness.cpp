#include "likeness.hpp"

namespace leafwrap::plants {
namespace {

using Kind = Likeness::Kind;

// Counts of leaves, a half below the whole numbers, since pieces differ in size.
constexpr double fewest_named = 2.5;
constexpr double fewest_cut_out = 4.5;
/// More than the sides of a crate or a lantern.
constexpr double fewest_opaque = 7.5;
/// More than the boards of a chair.
constexpr double fewest_boards = 11.5;
/// Enough to overrule a name, or to take closed pieces for leaves.
constexpr double crownful = 24;
/// Leaves are of a few sizes, and a machine's panels of all. With this many it no longer tells.
constexpr double alike_share = 0.4;
constexpr double multitude = 100;
/// Tubes' area over the cards', above which those are caps, marks or splinters on the wood.
/// Alpha or a multitude excuses more, as in a tree with thin needles.
constexpr double most_wood = 4;
constexpr double most_wood_excused = 30;

struct Case {
    const Pool& pool;
    const Naming& naming;
    bool cut_out = false;
    Arrangement arrangement;
    Company company;

    bool is_closed() const { return 2 * pool.closed_area > pool.area; }
    bool is_column() const {
        return !company.stem && pool.leaves() >= crownful &&
               pool.box.sizes().y() > 4 * width_of(pool.box);
    }
    bool is_alike() const {
        return pool.leaves() >= std::min(multitude, alike_share * static_cast<double>(pool.pieces));
    }
};

/// For cards that are named as a plant, or lie in one.
bool bears_out_name(const Case& cards) {
    const Arrangement& arrangement = cards.arrangement;
    const bool own_name = cards.naming.hint == Hint::plant;
    const Company& company = cards.company;
    const bool is_herb = own_name && cards.naming.words.has(Word::herb, Word::spike);
    const bool is_bloom = own_name && cards.naming.words.has(Word::bloom);
    const bool several = cards.pool.leaves() >= fewest_named;
    const bool loose = arrangement.scattered && !arrangement.regular && company.body_share < 1;
    if (cards.is_closed()) {
        // Furniture is named after trees too.
        return cards.pool.leaves() >= (is_herb || is_bloom ? fewest_cut_out : fewest_boards) &&
               loose && cards.is_alike() && (is_herb || company.stem);
    }
    if (arrangement.lying) {
        return cards.cut_out && several && (own_name || company.stem);
    }
    if (cards.cut_out) {
        return own_name || (cards.pool.pieces > 1 && !company.worn &&
                            (arrangement.scattered || !arrangement.regular));
    }
    if (is_herb || is_bloom) {
        return several || (!company.worn && (is_herb || company.stem));
    }
    // FBX and OBJ files seldom say that a texture has alpha.
    const bool holds_crown = company.stem && (!arrangement.regular ||
                                              (arrangement.scattered && company.tube_share < 0.5));
    return several && (holds_crown || (loose && cards.is_alike()));
}

/// Why shape alone does not make them foliage, or nothing if it does.
const char* objection(const Case& cards) {
    const Arrangement& arrangement = cards.arrangement;
    const Company& company = cards.company;
    if (cards.pool.area == 0) {
        return cards.pool.leaves() < crownful ? "too few"
               : company.worn                 ? "worn by a body"
                                              : nullptr;
    }
    if (cards.pool.leaves() < (cards.is_closed() ? crownful
                               : cards.cut_out   ? fewest_cut_out
                                                 : fewest_opaque)) {
        return "too few";
    }
    if (company.worn) {
        return "worn by a body";
    }
    const bool is_rampant =
        cards.cut_out && arrangement.scattered && cards.pool.leaves() >= multitude;
    const bool is_leafy = cards.cut_out || cards.pool.leaves() >= multitude;
    const bool may_have_core = is_rampant || (company.stem && is_leafy);
    if (company.body_share > (may_have_core ? 3 : cards.cut_out || company.stem ? 1 : 0.3)) {
        return "a small part of something else";
    }
    if (arrangement.lying) {
        return "lying flat";
    }
    if (arrangement.regular && !(cards.cut_out && (company.stem || company.body_share == 0) &&
                                 (company.stem || arrangement.scattered))) {
        return "set square, as if built";
    }
    if (!cards.cut_out && arrangement.enclosing && cards.pool.leaves() < crownful) {
        return "the sides of one hollow thing";
    }
    if (!cards.cut_out && !cards.is_alike()) {
        return "of all sizes, like panels";
    }
    const bool excused = !cards.is_closed() && (cards.cut_out || company.stem);
    return arrangement.scattered || excused ? nullptr : "in step with their neighbours, like tiles";
}

/// Why they do not overrule a name that speaks against them, or nothing if they do.
const char* name_objection(const Case& cards) {
    const bool plentiful = cards.pool.leaves() >= crownful;
    switch (cards.naming.hint) {
    case Hint::foreign:
        return "named as no part of a plant";
    case Hint::wary:
        return cards.company.stem && plentiful ? nullptr : "part of a character or prop";
    case Hint::wood:
        return plentiful && cards.company.stem && cards.company.tube_share < 1 ? nullptr
                                                                               : "named as wood";
    case Hint::setting:
        return plentiful && !cards.is_closed() && (cards.cut_out || cards.company.stem)
                   ? nullptr
                   : "named as a pot, a rock or the like";
    default:
        return nullptr;
    }
}

std::string support(const Case& cards) {
    std::string text = cards.arrangement.scattered ? "facing every way" : "arranged as leaves";
    text += cards.company.stem ? ", on a stem" : "";
    text += cards.cut_out ? "; cut out by alpha" : "";
    return text + (cards.naming.hint <= Hint::nearby ? "; named as a plant" : "");
}

} // namespace

Likeness weigh(const Pool& pool, const Surroundings& surroundings) {
    const Patch& first = *pool.members.front().first;
    const Case cards{pool, first.naming, first.is_cut_out(), arrangement_of(pool),
                     surroundings.company_of(pool)};
    const Hint hint = first.naming.hint;
    const bool is_multitude = pool.leaves() >= multitude && cards.arrangement.scattered;
    if (cards.company.tube_share >
        (cards.cut_out || is_multitude ? most_wood_excused : most_wood)) {
        return {is_multitude && hint <= Hint::none ? Kind::doubtful : Kind::other,
                "little beside the wood"};
    }
    if (cards.is_column() && !cards.cut_out && !first.naming.words.has(Word::herb, Word::spike)) {
        return {Kind::other, "a column of scales, like a palm's trunk"};
    }
    if (hint <= Hint::nearby && bears_out_name(cards)) {
        return {Kind::foliage, support(cards)};
    }
    if (const char* reason = objection(cards)) {
        const bool plausible =
            hint == Hint::plant ||
            (hint <= Hint::none && (cards.cut_out || pool.leaves() >= crownful) && pool.pieces > 1);
        return {plausible ? Kind::doubtful : Kind::other, reason};
    }
    if (const char* reason = name_objection(cards)) {
        return {Kind::doubtful, reason};
    }
    return {Kind::foliage, support(cards)};
}

} // namespace leafwrap::plants
