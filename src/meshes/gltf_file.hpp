#pragma once

// A glTF file as tinygltf parses it, and checked ways into its numbers.

#include "meshes/import.hpp"

#include <fmt/format.h>
#include <glm/vec4.hpp>
#include <tiny_gltf.h>

namespace strafelab {

/// Its views lie within their buffers. A picture in a data URI is left undecoded in `Image::image`.
/// Throws `Error`.
[[nodiscard]] tinygltf::Model load_gltf(std::string_view bytes, Import& import);

/// The item of one of the file's lists that an index names. Throws `Error` if there is none.
template <class Item>
[[nodiscard]] const Item& item_at(const std::vector<Item>& list, int index, std::string_view kind,
                                  const Import& import) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
        import.fail(fmt::format("refers to {} {}, but has {} of them", kind, index, list.size()));
    }
    return list[static_cast<std::size_t>(index)];
}

[[nodiscard]] std::string_view bytes_of_view(const tinygltf::Model& model, int view,
                                             const Import& import);

/// The elements of an accessor, of up to four numbers each. It refers to the model.
class Elements {
public:
    /// Throws `Error` unless each has `least_width` numbers or more, and all lie within their
    /// views.
    Elements(const tinygltf::Model& model, int accessor, std::size_t least_width,
             const Import& import);

    [[nodiscard]] std::size_t size() const { return size_; }
    /// `index` must be below `size`.
    [[nodiscard]] glm::dvec4 operator[](std::size_t index) const;

private:
    struct Rows {
        std::string_view bytes;  ///< Empty if all are zero.
        std::size_t stride = 0;
        std::size_t width = 0;
        int type = 0;
        bool normalized = false;

        [[nodiscard]] glm::dvec4 operator[](std::size_t index) const;
    };

    std::size_t size_ = 0;
    Rows dense_;
    std::size_t changes_ = 0;  ///< Of a sparse accessor.
    Rows changed_indices_;
    Rows changed_values_;
};

}  // namespace strafelab
