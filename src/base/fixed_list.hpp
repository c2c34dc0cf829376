#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <span>
#include <type_traits>

namespace strafelab {

/// An array that is left uninitialized, so that a large one costs nothing to create. Write each
/// item before reading it.
template <class Item, std::size_t Size>
class RawArray {
public:
    RawArray() {}  // With `= default`, braces would fill it with zeros.

    [[nodiscard]] Item* data() { return reinterpret_cast<Item*>(bytes_.data()); }
    [[nodiscard]] const Item* data() const { return reinterpret_cast<const Item*>(bytes_.data()); }
    [[nodiscard]] std::span<Item> span() { return {data(), Size}; }
    [[nodiscard]] std::span<const Item> span() const { return {data(), Size}; }

private:
    static_assert(std::is_trivially_copyable_v<Item>);

    alignas(Item) std::array<unsigned char, sizeof(std::array<Item, Size>)> bytes_;
};

/// A list with a limit and no allocation. A copy costs only as much as the list holds.
template <class Item, std::size_t Limit, class Array = std::array<Item, Limit>>
class FixedList {
public:
    static constexpr std::size_t limit = Limit;

    FixedList() = default;
    FixedList(const FixedList& other) { *this = other; }
    FixedList& operator=(const FixedList& other) {
        if (this != &other) {
            size_ = other.size_;
            std::copy(other.begin(), other.end(), begin());
        }
        return *this;
    }

    /// Returns false, having dropped the item, if the list is full.
    bool add(const Item& item) { return insert(end(), item); }
    bool insert(Item* before, const Item& item) {
        assert(begin() <= before && before <= end());
        if (full()) {
            return false;
        }
        std::copy_backward(before, end(), end() + 1);
        *before = item;
        ++size_;
        return true;
    }

    /// New items have their default values.
    void resize(std::size_t size) {
        assert(size <= Limit);
        std::fill(begin() + std::min(size_, size), begin() + size, Item{});
        size_ = size;
    }

    void clear() { size_ = 0; }

    void remove_last() {
        assert(!empty());
        --size_;
    }

    void remove_first() {
        assert(!empty());
        std::copy(begin() + 1, end(), begin());
        --size_;
    }

    template <class Predicate>
    void remove_if(Predicate is_unwanted) {
        size_ = static_cast<std::size_t>(std::remove_if(begin(), end(), is_unwanted) - begin());
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Limit; }
    [[nodiscard]] bool has(const Item& item) const {
        return std::find(begin(), end(), item) != end();
    }
    [[nodiscard]] Item* begin() { return items_.data(); }
    [[nodiscard]] Item* end() { return items_.data() + size_; }
    [[nodiscard]] const Item* begin() const { return items_.data(); }
    [[nodiscard]] const Item* end() const { return items_.data() + size_; }
    [[nodiscard]] Item& operator[](std::size_t index) {
        assert(index < size_);
        return begin()[index];
    }
    [[nodiscard]] const Item& operator[](std::size_t index) const {
        assert(index < size_);
        return begin()[index];
    }
    [[nodiscard]] const Item& back() const { return (*this)[size_ - 1]; }

    bool operator==(const FixedList& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    std::size_t size_ = 0;
    Array items_{};
};

/// A `FixedList` whose unused room is left uninitialized.
template <class Item, std::size_t Limit>
using ScratchList = FixedList<Item, Limit, RawArray<Item, Limit>>;

}  // namespace strafelab
