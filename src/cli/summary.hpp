#pragma once

#include "arguments.hpp"

#include <chrono>

namespace leafwrap::cli {

/// Tells an artist what a run does, as it goes.
class Summary {
public:
    Summary(const Arguments& arguments, std::size_t assets, Console& console);

    void add(const AssetReport& asset);
    void finish(const RunReport& report);

private:
    std::string label_of(AssetReport::Status status) const;
    void add_details(const AssetReport& asset);
    void add_notes(const AssetReport& asset);
    std::string totals(const RunReport& report) const;

    const Arguments& arguments_;
    Console& console_;
    std::size_t assets_;
    std::size_t done_ = 0;
    /// A note that holds for many assets is shown once.
    std::set<std::string> notes_;
    std::size_t repeated_notes_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace leafwrap::cli
