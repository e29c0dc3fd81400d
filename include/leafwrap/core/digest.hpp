#pragma once

#include "leafwrap/core/array.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace leafwrap {

/// A 64-bit XXH3 of a sequence of items. Stamps store these, so the method is fixed.
class Digest {
public:
    Digest& add(std::string_view bytes);
    Digest& add(std::uint64_t number);
    template <class T>
    Digest& add(const Array<T>& items) {
        return add(as_text(items.template as<char>()));
    }

    std::uint64_t value() const { return value_; }
    /// Sixteen hex digits.
    std::string hex() const;

private:
    std::uint64_t value_ = 0;
};

} // namespace leafwrap
