#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace leafwrap::plants {

enum class Word : std::uint8_t {
    leaf,  ///< Leaves, fronds and petals.
    crown, ///< Leaves on a tree, but other things elsewhere: "canopy".
    spike, ///< Foliage that may be modelled as thin tubes: needles, grass.
    herb,  ///< A plant that is nearly all foliage, or the ground that it covers.
    bloom, ///< A herb or a part of one: "flower".
    tree,  ///< A plant with wood.
    limb,  ///< Cards in one file and wood in the next: "branch".
    wood,
    setting, ///< What stands beside plants, and may lend its name to a joined mesh: pots, rocks.
    foreign, ///< What may be made of cards but is no plant: hair, smoke, thatch.
    bone,    ///< A joint of a character's skeleton.
    collider,
    billboard,
};

/// The kinds of word in a name.
class Words {
public:
    void add(Word word) { bits_ |= 1U << static_cast<unsigned>(word); }
    void add(Words other) { bits_ |= other.bits_; }
    /// Whether there is any of them.
    template <class... More>
    bool has(Word word, More... more) const {
        return (bits_ >> static_cast<unsigned>(word) & 1U) != 0 || (has(more) || ...);
    }
    bool names_plant() const { return has(Word::tree, Word::herb, Word::spike); }

private:
    unsigned bits_ = 0;
};

/// Knows the words of some twenty languages, in any letter case, and engines' collider marks.
Words read_words(std::string_view name);

/// What a name says of which plant it is, without its level or organ: "Oak2_Leaves_LOD1" and
/// "oak_2 trunk" give the same.
std::string owner_name(std::string_view name);

} // namespace leafwrap::plants
