#pragma once

#include "leafwrap/pipeline/bake.hpp"

#include <chrono>

namespace leafwrap::pipeline {

BakeResult wrap(const Asset& asset, const Options& options);
BakeResult outline(const Asset& asset, const Options& options);

/// Times a run of stages.
class Stopwatch {
public:
    explicit Stopwatch(std::vector<StageTime>& times) : times_(&times) {}

    /// Notes the time since the last stage ended.
    void ended(std::string stage) {
        const auto start = std::exchange(last_, std::chrono::steady_clock::now());
        times_->push_back({std::move(stage), std::chrono::duration<double>(last_ - start).count()});
    }

private:
    std::vector<StageTime>* times_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace leafwrap::pipeline
