#pragma once

#include <strafelab/collider.hpp>

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>

namespace strafelab {

/// A surface that the player has met. Its fields are those of the `Hit` on it.
struct Contact {
    glm::vec3 normal{0.0F};  ///< A unit vector, toward the player.
    Surface surface{};
    std::uint32_t body = 0;  ///< Your own number for the thing; 0 if it has none.

    bool operator==(const Contact&) const = default;
};

/// A short list, which allocates nothing. Each pair of a body and a normal comes once.
class Contacts {
public:
    static constexpr std::size_t limit = 16;  ///< Later releases may raise it.

    Contacts() noexcept {}  // With `= default`, braces would fill the unused room with zeros.

    /// Does nothing if the list has that body and normal already, or is full.
    void add(const Contact& contact) {
        for (const Contact& other : *this) {
            if (other.normal == contact.normal && other.body == contact.body) {
                return;
            }
        }
        if (size_ < limit) {
            // Number by number: copying all of one that has just been written stalls the processor.
            const auto& [normal, surface, body] = contact;
            new (room_.data() + sizeof(Contact) * size_++)
                Contact{{normal.x, normal.y, normal.z},
                        {surface.slick, surface.ladder, surface.friction},
                        body};
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const Contact* begin() const {
        return reinterpret_cast<const Contact*>(room_.data());
    }
    [[nodiscard]] const Contact* end() const { return begin() + size_; }
    [[nodiscard]] const Contact& operator[](std::size_t index) const { return begin()[index]; }

    bool operator==(const Contacts& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    std::size_t size_ = 0;
    alignas(Contact) std::array<unsigned char, limit * sizeof(Contact)> room_;
};

}  // namespace strafelab
