// Source's collision models.

#include "base/byte_reader.hpp"
#include "formats/source/props.hpp"

namespace strafelab {
namespace {

constexpr std::int64_t most_triangles = 200000;

ConvexPiece read_piece(const ByteReader& file, std::int64_t at, std::int64_t& triangles_left) {
    constexpr std::int64_t record_size = 16;
    constexpr float metres_per_unit = 0.0254F;
    const std::int64_t points = at + file.i32(at);
    const std::int64_t count = file.u16(at + 12);
    triangles_left -= count;
    ConvexPiece piece;
    for (std::int64_t triangle = 1; triangle <= count; ++triangle) {
        for (const std::int64_t field : {4, 8, 12}) {
            const glm::vec3 point =
                file.vector(points + record_size * file.u16(at + record_size * triangle + field));
            piece.push_back(glm::vec3{point.x, point.z, -point.y} / metres_per_unit);
        }
    }
    return piece;
}

}  // namespace

std::vector<ConvexPiece> read_phy(std::string_view bytes) {
    constexpr std::int64_t node_size = 28;
    const ByteReader file{bytes};
    std::vector<ConvexPiece> pieces;
    if (file.i32(8) != 1) {
        return pieces;
    }
    const std::int64_t solid = file.i32(0);
    if (file.piece(solid + 4, 4) != "VPHY") {
        throw Error("its solid is of a kind that we do not read");
    }
    const std::int64_t surface = solid + 32;
    // Nodes may share their children, so each that is visited counts toward the limit too.
    std::int64_t triangles_left = most_triangles;
    for (std::vector waiting{surface + file.i32(surface + 32)}; !waiting.empty();) {
        if (--triangles_left < 0) {
            throw Error("it is past the limit of " + std::to_string(most_triangles) + " triangles");
        }
        const std::int64_t node = waiting.back();
        waiting.pop_back();
        if (const std::int64_t right = file.i32(node); right != 0) {
            waiting.insert(waiting.end(), {node + right, node + node_size});
        } else {
            pieces.push_back(read_piece(file, node + file.i32(node + 4), triangles_left));
        }
    }
    return pieces;
}

}  // namespace strafelab
