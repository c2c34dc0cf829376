#pragma once

#include <vector>

namespace strafelab {

/// A vector whose copies have its capacity too, so that what could be added to the original without
/// an allocation can be added to a copy without one.
template <class Item>
class ReservedVector : public std::vector<Item> {
public:
    ReservedVector() = default;
    ReservedVector(const ReservedVector& other) : std::vector<Item>() { *this = other; }
    ReservedVector& operator=(const ReservedVector& other) {
        if (this != &other) {
            this->reserve(other.capacity());
            this->assign(other.begin(), other.end());
        }
        return *this;
    }

    /// Like `reserve`, but it grows in large steps.
    void make_room(std::size_t count) {
        if (count > this->capacity()) {
            this->reserve(2 * count);
        }
    }
};

}  // namespace strafelab
