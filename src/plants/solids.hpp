#pragma once

#include "picks.hpp"

namespace leafwrap::plants {

/// How a patch lies to the cards that are foliage.
struct Neighbourhood {
    bool in_crown = false;
    /// Some of them have its material.
    bool shares_with_cards = false;
    /// There are any.
    bool has_cards = false;
};

/// Judges the patches of one level that have no cards. A solid is as like a rock as a crown, so it
/// needs a name, and must not stand as a trunk does.
class Solids {
public:
    struct Ruling {
        /// Nothing if it is no foliage.
        std::optional<Reach> reach;
        const char* reason = "";
        bool doubtful = false;
    };

    explicit Solids(const std::vector<const Patch*>& level);
    Ruling rule(const Patch& patch, const Neighbourhood& around) const;

private:
    bool carries_leaves(const Box3d& box) const;

    double ground_ = 0;
    /// Of the patches that are named as leaves.
    std::vector<Box3d> leafy_;
    BoxTree tree_;
};

} // namespace leafwrap::plants
