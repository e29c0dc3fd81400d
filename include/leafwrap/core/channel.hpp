#pragma once

#include "leafwrap/core/array.hpp"

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace leafwrap {

/// One value for each vertex, decoded on first use, since most bakes read few of a file's
/// channels. Copies share the decoded values. Safe to read from several threads.
template <class T>
class Channel {
public:
    /// Absent.
    Channel() = default;
    /// `decode` owns what it reads, and throws an input Error if that is damaged.
    explicit Channel(std::function<Array<T>()> decode, std::string name = {})
        : state_(std::make_shared<State>()), name_(std::move(name)) {
        state_->decode = std::move(decode);
    }
    explicit Channel(Array<T> values, std::string name = {})
        : Channel([held = std::move(values)] { return held; }, std::move(name)) {}

    bool present() const { return state_ != nullptr; }
    const std::string& name() const { return name_; }

    /// Empty if absent. Takes a lock, so call it outside loops. Values may be NaN.
    Array<T> values() const {
        if (!state_) {
            return {};
        }
        const std::scoped_lock lock(state_->mutex);
        if (state_->decode) {
            state_->values = state_->decode();
            state_->decode = nullptr;
        }
        return state_->values;
    }

private:
    struct State {
        std::mutex mutex;
        std::function<Array<T>()> decode;
        Array<T> values;
    };
    std::shared_ptr<State> state_;
    std::string name_;
};

} // namespace leafwrap
