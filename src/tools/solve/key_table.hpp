#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>

namespace strafelab {

/// The keys are packed coordinates, so their low bits alone would collide often.
struct KeyHash {
    std::size_t operator()(std::uint64_t key) const {
        return static_cast<std::size_t>((key ^ key >> 29U) * 0x9E3779B97F4A7C15U >> 32U);
    }
};

// Never iterate over one of these: the order differs between platforms.
template <class Value>
using KeyTable = tsl::robin_map<std::uint64_t, Value, KeyHash>;
using KeyList = tsl::robin_set<std::uint64_t, KeyHash>;

}  // namespace strafelab
