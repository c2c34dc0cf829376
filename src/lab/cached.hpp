#pragma once

#include <optional>
#include <utility>

namespace strafelab {

/// The last answer to a costly question, worked out again only when the question changes.
template <class Key, class Value>
class Cached {
public:
    /// The answer lasts until the next call.
    template <class Compute>
    const Value& of(const Key& key, Compute compute) {
        if (!last_ || last_->first != key) {
            last_.emplace(key, compute());
        }
        return last_->second;
    }

    void forget() { last_.reset(); }

private:
    std::optional<std::pair<Key, Value>> last_;
};

}  // namespace strafelab
