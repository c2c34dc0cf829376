#include "formats/source/props.hpp"

#include "base/box.hpp"
#include "base/byte_reader.hpp"
#include "base/maths.hpp"
#include "collision/brush.hpp"
#include "files/file.hpp"
#include "formats/map/file.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The bounds that a .mdl file states.
ConvexPiece box_of_model(std::string_view bytes) {
    const ByteReader file{bytes};
    const Box box{file.vector(104), file.vector(116)};
    ConvexPiece piece;
    for (int axis = 0; axis < 3; ++axis) {
        for (const auto& [own, other] : {std::pair{box.min, box.max}, {box.max, box.min}}) {
            // One triangle is enough to give a face's plane.
            piece.insert(piece.end(), 3, own);
            piece[piece.size() - 2][(axis + 1) % 3] = other[(axis + 1) % 3];
            piece[piece.size() - 1][(axis + 2) % 3] = other[(axis + 2) % 3];
        }
    }
    return piece;
}

/// The distinct planes of a piece's triangles, where the prop stands. None if that is outside the
/// world.
std::vector<Plane> planes_of(const ConvexPiece& piece, const StaticProp& prop) {
    const glm::dmat3 turn{rotation_of(prop.angles)};
    std::vector<glm::dvec3> points;
    points.reserve(piece.size());
    glm::dvec3 middle{0.0};
    for (const glm::vec3& point : piece) {
        points.push_back(turn * (glm::dvec3{point} * double{prop.scale}) + glm::dvec3{prop.origin});
        if (!glm::all(glm::lessThanEqual(glm::abs(points.back()), glm::dvec3{world_limit}))) {
            return {};
        }
        middle += points.back() / static_cast<double>(piece.size());
    }
    std::vector<Plane> planes;
    for (std::size_t i = 0; i + 2 < points.size(); i += 3) {
        std::optional<Plane> plane = plane_through(points[i], points[i + 1], points[i + 2]);
        if (plane && glm::dot(plane->normal, middle) > plane->distance) {
            plane = Plane{-plane->normal, -plane->distance};
        }
        if (plane && std::ranges::none_of(
                         planes, [&](const Plane& other) { return same_plane(other, *plane); })) {
            planes.push_back(*plane);
        }
    }
    return planes;
}

class PropPlacer {
public:
    PropPlacer(MapData& map, const Files& files, bool with_render_data)
        : map_(map), files_(map.render_data.packed.then(files)), draws_(with_render_data),
          texture_(static_cast<std::uint32_t>(map.render_data.textures.size())) {
        if (draws_) {
            map.render_data.textures.push_back({"lab/plain"});
        }
    }

    /// Returns whether it has added any of the prop's shape.
    bool place(const StaticProp& prop) {
        bool has_added = false;
        for (const ConvexPiece& piece : pieces_of(prop)) {
            const std::uint64_t triangles = piece.size() / 3;
            const std::uint64_t cost = 256 + triangles * triangles;
            if (cost > work_left_) {
                work_left_ = 0;
                return false;
            }
            work_left_ -= cost;
            has_added = (triangles <= most_faces_per_brush && add(piece, prop)) || has_added;
        }
        return has_added;
    }

    [[nodiscard]] bool is_past_limit() const { return work_left_ == 0; }

    /// Identifies the shapes that came from outside the map's own file.
    std::string outside_hashes;

private:
    const std::vector<ConvexPiece>& pieces_of(const StaticProp& prop) {
        constexpr std::size_t file_limit_mib = 16;
        constexpr std::uint64_t cost_of_faulty_file = 256 << 10U;
        const std::string name =
            prop.is_box ? prop.model : prop.model.substr(0, prop.model.rfind('.')) + ".phy";
        const auto [entry, is_new] = shapes_.try_emplace(name);
        if (!is_new || work_left_ == 0 || !inner_name(name) || !files_.has(name)) {
            return entry->second;
        }
        // A read that fails may have unpacked that much first.
        std::uint64_t cost = std::uint64_t{file_limit_mib} << 20U;
        try {
            const std::string bytes = files_.bytes(name, file_limit_mib);
            cost = bytes.size() + cost_of_faulty_file;
            entry->second =
                prop.is_box ? std::vector<ConvexPiece>{box_of_model(bytes)} : read_phy(bytes);
            cost = bytes.size();
            for (const ConvexPiece& piece : entry->second) {
                cost += sizeof(ConvexPiece) + piece.size() * sizeof(glm::vec3);
            }
            if (!map_.render_data.packed.has(name)) {
                outside_hashes += text_hash(bytes);
                map_.game_files.push_back(inner_name(name).value_or(name));
            }
        } catch (const Error& error) {
            map_.models.front().warnings.push_back(
                {0, "skipped the prop " + in_quotes(name) + ": " + error.what()});
        }
        work_left_ -= std::min(work_left_, cost);
        return entry->second;
    }

    bool add(const ConvexPiece& piece, const StaticProp& prop) {
        const std::vector<Plane> planes = planes_of(piece, prop);
        if (planes.empty()) {
            return false;
        }
        const Polyhedron solid = intersect(planes);
        if (solid.flaw != Polyhedron::Flaw::none) {
            return false;
        }
        map_.models.front().solids.push_back({make_brush(solid, Contents::solid)});
        for (const Facet& facet : draws_ ? std::span{solid.facets} : std::span<const Facet>{}) {
            Polygon& polygon =
                map_.render_data.models.front().emplace_back(Polygon{.texture = texture_});
            for (const glm::dvec3& corner : facet.corners) {
                polygon.corners.push_back({corner, facet.plane.normal});
            }
        }
        return true;
    }

    MapData& map_;
    Files files_;
    bool draws_;
    std::uint32_t texture_;
    std::map<std::string, std::vector<ConvexPiece>> shapes_;
    /// Bytes read and pairs of planes compared. A few bytes of a map can place a large model.
    std::uint64_t work_left_ = std::uint64_t{128} << 20U;
};

}  // namespace

void add_props(MapData& map, const Files& files, bool with_render_data) {
    if (map.props.empty() || map.models.empty()) {
        return;
    }
    PropPlacer placer{map, files, with_render_data};
    for (const StaticProp& prop : map.props) {
        if (!placer.place(prop)) {
            ++map.left_out["solid props"];
        }
    }
    if (placer.is_past_limit()) {
        map.models.front().warnings.push_back(
            {0, "the props have too many faces in all, so the later ones are left out"});
    }
    if (!placer.outside_hashes.empty()) {
        map.hash = text_hash(map.hash + placer.outside_hashes);
    }
}

}  // namespace strafelab
