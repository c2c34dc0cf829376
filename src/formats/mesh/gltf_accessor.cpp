#include "formats/mesh/gltf_accessor.hpp"

#include "formats/mesh/gltf_file.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace strafelab {
namespace {

/// glTF's codes for component types.
namespace component {
constexpr std::size_t int8 = 5120;
constexpr std::size_t uint8 = 5121;
constexpr std::size_t int16 = 5122;
constexpr std::size_t uint16 = 5123;
constexpr std::size_t uint32 = 5125;
constexpr std::size_t float32 = 5126;
}  // namespace component

std::size_t size_of_component(std::size_t type) {
    switch (type) {
    case component::int8:
    case component::uint8:
        return 1;
    case component::int16:
    case component::uint16:
        return 2;
    case component::uint32:
    case component::float32:
        return 4;
    default:
        return 0;
    }
}

}  // namespace

Accessor::Accessor(GltfFile& file, std::size_t index, std::size_t least_width) {
    constexpr std::array<std::string_view, 4> types{"SCALAR", "VEC2", "VEC3", "VEC4"};
    const GltfObject from = file.root().item("accessors", index, "accessor");
    const auto width =
        static_cast<std::size_t>(std::ranges::find(types, from.text("type")) - types.begin()) + 1;
    if (width < least_width || width > types.size()) {
        from.fail("has the wrong type for its use");
    }
    const Rows kind{.width = width,
                    .type = from.whole("componentType"),
                    .normalized = from.flag("normalized", false)};
    size_ = from.whole("count");
    dense_ = from.has("bufferView") ? rows_in(file, from, size_, kind) : kind;
    if (from.has("sparse")) {
        const GltfObject sparse = from.object("sparse");
        const GltfObject indices = sparse.object("indices");
        changes_ = sparse.whole("count");
        changed_indices_ =
            rows_in(file, indices, changes_, {.width = 1, .type = indices.whole("componentType")});
        changed_values_ = rows_in(file, sparse.object("values"), changes_, kind);
    }
}

Accessor::Accessor(std::span<const float> numbers, std::size_t width)
    : size_(numbers.size() / width), dense_{.bytes = {reinterpret_cast<const char*>(numbers.data()),
                                                      numbers.size_bytes()},
                                            .stride = width * sizeof(float),
                                            .width = width,
                                            .type = component::float32} {}

Accessor::Rows Accessor::rows_in(GltfFile& file, const GltfObject& place, std::size_t count,
                                 Rows rows) {
    const std::size_t size = rows.width * size_of_component(rows.type);
    if (size == 0) {
        place.fail("has the wrong type of number");
    }
    const std::size_t view = place.whole("bufferView");
    const std::size_t offset = place.whole("byteOffset", 0);
    const std::string_view bytes = file.view(view);
    rows.stride =
        std::max(file.root().item("bufferViews", view, "buffer view").whole("byteStride", 0), size);
    if (offset > bytes.size() || size > bytes.size() - offset ||
        count > (bytes.size() - offset - size) / rows.stride + 1) {
        place.fail("runs past the end of its buffer view");
    }
    rows.bytes = bytes.substr(offset);
    return rows;
}

glm::dvec4 Accessor::operator[](std::size_t index) const {
    assert(index < size());
    // A sparse accessor's indices are sorted, so use a binary search.
    std::size_t low = 0;
    for (std::size_t high = changes_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const double found = changed_indices_[middle].x;
        if (found == static_cast<double>(index)) {
            return changed_values_[middle];
        }
        if (found < static_cast<double>(index)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return dense_[index];
}

glm::dvec4 Accessor::Rows::operator[](std::size_t index) const {
    glm::dvec4 element{0.0};
    for (std::size_t part = 0; part < width && !bytes.empty(); ++part) {
        const auto read = [&]<class Number>(Number /*type*/) {
            const auto value = static_cast<double>(
                number_at<Number>(bytes, index * stride + part * sizeof(Number)));
            const auto largest = static_cast<double>(std::numeric_limits<Number>::max());
            return normalized && std::is_integral_v<Number> ? std::max(value / largest, -1.0)
                                                            : value;
        };
        double& number = element[static_cast<int>(part)];
        switch (type) {
        case component::int8:
            number = read(std::int8_t{});
            break;
        case component::uint8:
            number = read(std::uint8_t{});
            break;
        case component::int16:
            number = read(std::int16_t{});
            break;
        case component::uint16:
            number = read(std::uint16_t{});
            break;
        case component::uint32:
            number = read(std::uint32_t{});
            break;
        default:
            number = read(float{});
        }
    }
    return element;
}

}  // namespace strafelab
