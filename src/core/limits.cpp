#include "leafwrap/core/limits.hpp"

#include "leafwrap/core/error.hpp"

namespace leafwrap::limits {

void check(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
    if (amount > limit) {
        fail(Error::Kind::limit, "{} {} is past the limit of {}; split or simplify the file",
             amount, what, limit);
    }
}

} // namespace leafwrap::limits
