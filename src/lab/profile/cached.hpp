#pragma once

#include <optional>
#include <utility>

namespace strafelab {

/// Caches one value, and computes it again only when the key changes.
template <class Key, class Value>
class Cached {
public:
    /// The reference is valid until the next call.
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
