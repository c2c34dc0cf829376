#pragma once

#include "formats/mesh/gltf_json.hpp"

#include <glm/vec4.hpp>

#include <cstring>
#include <span>

namespace strafelab {

class GltfFile;

template <class Number>
[[nodiscard]] Number number_at(std::string_view bytes, std::size_t offset) {
    Number number{};
    std::memcpy(&number, bytes.substr(offset, sizeof number).data(), sizeof number);
    return number;
}

/// The elements of a glTF accessor, of up to four numbers each. Their bytes must outlive it.
class Accessor {
public:
    /// Throws `GltfError` unless each has `least_width` numbers or more, and all lie within their
    /// views.
    Accessor(GltfFile& file, std::size_t index, std::size_t least_width);
    /// Over numbers that have been unpacked.
    Accessor(std::span<const float> numbers, std::size_t width);

    [[nodiscard]] std::size_t size() const { return size_; }
    /// `index` must be below `size`.
    [[nodiscard]] glm::dvec4 operator[](std::size_t index) const;

private:
    struct Rows {
        std::string_view bytes;  ///< Empty if all are zero.
        std::size_t stride = 0;
        std::size_t width = 0;
        std::size_t type = 0;
        bool normalized = false;

        [[nodiscard]] glm::dvec4 operator[](std::size_t index) const;
    };

    /// `place` names the view and the offset; `rows` has the width and the type.
    [[nodiscard]] static Rows rows_in(GltfFile& file, const GltfObject& place, std::size_t count,
                                      Rows rows);

    std::size_t size_ = 0;
    Rows dense_;
    std::size_t changes_ = 0;  ///< Of a sparse accessor.
    Rows changed_indices_;
    Rows changed_values_;
};

}  // namespace strafelab
