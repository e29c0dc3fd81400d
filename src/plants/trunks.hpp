#pragma once

#include "clumps.hpp"

namespace leafwrap::plants {

/// Wood that stands on the ground, with the wood that it carries.
struct Trunk {
    const Clump* root = nullptr;
    Box3d box;
};

/// The trunks of one level, and which of them carries what.
class Trunks {
public:
    struct Bearer {
        std::size_t trunk = 0;
        /// The file's nodes say so, and not nearness alone.
        bool is_kin = false;
    };

    Trunks(const Inventory& inventory, const Clumps& wood);

    const std::vector<Trunk>& all() const { return trunks_; }
    std::optional<Bearer> bearer_of(const Clump& foliage) const;

private:
    /// A source, a node at or above a trunk's (none for the scene), and an owner's name (none for
    /// any).
    using Kin =
        std::tuple<std::size_t, std::optional<std::size_t>, std::optional<std::string_view>>;
    using Pivot = std::array<double, 3>;

    std::optional<std::size_t> kin_of(const Clump& foliage) const;

    const Inventory& inventory_;
    std::vector<Trunk> trunks_;
    BoxTree reaches_;
    BoxTree boxes_;
    /// Empty where several trunks answer to a key.
    std::map<Kin, std::optional<std::size_t>> by_kin_;
    std::map<Pivot, std::optional<std::size_t>> by_pivot_;
};

} // namespace leafwrap::plants
