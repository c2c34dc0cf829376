#include "formats/mesh/gltf_compression.hpp"

#include "base/text.hpp"
#include "formats/mesh/gltf_file.hpp"

#include <draco/compression/decode.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

namespace strafelab {
namespace {

void undo_meshopt_filter(const GltfObject& view, std::string& bytes, std::size_t stride) {
    const std::string_view filter = view.text("filter");
    const std::size_t count = bytes.size() / stride;
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (!filter.empty() && filter != "NONE") {
        view.fail(fmt::format("has the filter {}, which is not read with a stride of {}",
                              in_quotes(filter), stride));
    }
}

/// Null if the bytes are no mesh.
std::unique_ptr<draco::Mesh> decode_draco_mesh(std::string_view packed) try {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    auto mesh = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    return mesh.ok() ? std::move(mesh).value() : nullptr;
} catch (const std::exception&) {
    return nullptr;  // A damaged count can ask for more memory than there is.
}

}  // namespace

std::string unpack_meshopt(const GltfObject& view, std::string_view packed) {
    const std::string_view mode = view.text("mode");
    const std::size_t count = view.whole("count");
    const std::size_t stride = view.whole("byteStride");
    const bool is_vertices = mode == "ATTRIBUTES" && stride % 4 == 0 && stride > 0 && stride <= 256;
    const bool is_indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) &&
                            (stride == 2 || stride == 4);
    if (!is_vertices && !is_indices) {
        view.fail("has a mode, stride or count that meshopt compression does not allow");
    }
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decode decode = is_vertices         ? Decode{meshopt_decodeVertexBuffer}
                          : mode == "INDICES" ? Decode{meshopt_decodeIndexSequence}
                                              : Decode{meshopt_decodeIndexBuffer};
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
               packed.size()) != 0) {
        view.fail("is damaged, or packed by a newer meshoptimizer than this build has");
    }
    if (is_vertices) {
        undo_meshopt_filter(view, bytes, stride);
    }
    return bytes;
}

DracoPrimitive unpack_draco(const GltfObject& primitive, GltfFile& file) {
    const std::unique_ptr<draco::Mesh> mesh =
        decode_draco_mesh(file.view(primitive.whole("bufferView")));
    if (!mesh) {
        primitive.fail("has damaged Draco data");
    }
    if (mesh->num_faces() > most_triangles || mesh->num_points() > 3 * most_triangles) {
        primitive.fail(fmt::format("has more than the limit of {} triangles", most_triangles));
    }
    DracoPrimitive unpacked;
    file.spend(std::uint64_t{mesh->num_faces()} * 3 * sizeof(float));
    for (draco::FaceIndex face{0}; face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(face)) {
            unpacked.indices.push_back(static_cast<float>(corner.value()));
        }
    }
    constexpr std::size_t width = DracoPrimitive::width;
    for (int i = 0; i < mesh->num_attributes(); ++i) {
        const draco::PointAttribute& attribute = *mesh->attribute(i);
        file.spend(std::uint64_t{mesh->num_points()} * width * sizeof(float));
        std::vector<float>& numbers = unpacked.attributes[attribute.unique_id()];
        numbers.resize(mesh->num_points() * width);
        for (draco::PointIndex point{0}; point < mesh->num_points(); ++point) {
            const bool is_mapped =
                attribute.is_mapping_identity() || point.value() < attribute.indices_map_size();
            if (!is_mapped || attribute.mapped_index(point).value() >= attribute.size() ||
                !attribute.ConvertValue(attribute.mapped_index(point), width,
                                        &numbers[point.value() * width])) {
                primitive.fail("has damaged Draco data");
            }
        }
    }
    return unpacked;
}

}  // namespace strafelab
