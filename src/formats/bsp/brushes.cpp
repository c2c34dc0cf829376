#include "formats/bsp/brushes.hpp"

#include "base/box.hpp"
#include "formats/bsp/trees.hpp"
#include "formats/map/file.hpp"

#include <glm/geometric.hpp>

namespace strafelab {
namespace {

/// Which of +x, +y, +z, -x, -y and -z a normal is, if it is one.
std::optional<std::size_t> axial_side(glm::vec3 normal) {
    for (int axis = 0; axis < 3; ++axis) {
        if (normal[(axis + 1) % 3] == 0.0F && normal[(axis + 2) % 3] == 0.0F) {
            return static_cast<std::size_t>(normal[axis] > 0.0F ? axis : axis + 3);
        }
    }
    return std::nullopt;
}

/// Whether sky is all that can be seen of a brush.
bool is_all_sky(std::span<const StoredSide> sides) {
    const auto has = [](std::uint32_t flags) {
        return [flags](const StoredSide& side) { return (side.flags & flags) != 0; };
    };
    return std::any_of(sides.begin(), sides.end(), has(face_bits::sky)) &&
           std::all_of(sides.begin(), sides.end(), has(face_bits::sky | face_bits::unseen));
}

/// In a very thin brush, a bevel plane may have crossed the opposite side. No point is inside such
/// a brush, but a wider box still hits it, so keep both planes.
void set_bounds(detail::BrushShape& shape, glm::vec3 low, glm::vec3 high) {
    shape.bounds = {glm::min(low, high), glm::max(low, high)};
    for (int axis = 0; axis < 3; ++axis) {
        if (low[axis] > high[axis]) {
            glm::vec3 normal{0.0F};
            normal[axis] = 1.0F;
            shape.planes.insert(shape.planes.end(), {{normal, high[axis]}, {-normal, -low[axis]}});
            shape.slick.insert(shape.slick.end(), 2, false);
        }
    }
}

}  // namespace

void add_stored(MapModel& model, const StoredBrush& brush, const Record& record,
                const Lump& budget) {
    if (brush.sides.size() > most_faces_per_brush) {
        record.fail("this brush is past the limit of " + std::to_string(most_faces_per_brush) +
                    " sides");
    }
    // A brush that rotates has to be clipped again, which tests each side against every other.
    budget.spend(brush_cost(brush.sides.size()) + brush.sides.size() * brush.sides.size());
    const bool is_sky = brush.contents == Contents::solid && is_all_sky(brush.sides);
    detail::BrushShape shape{.contents = is_sky ? Contents::sky : brush.contents,
                             .ladder = brush.ladder,
                             .slick = std::vector<bool>(6)};
    constexpr float open = std::numeric_limits<float>::max();
    std::array<float, 6> reach{open, open, open, open, open, open};
    for (const StoredSide& side : brush.sides) {
        const bool slick = (side.flags & face_bits::slick) != 0;
        if (const std::optional<std::size_t> axial = axial_side(side.plane); !axial) {
            shape.planes.push_back(side.plane);
            shape.slick.push_back(slick);
        } else if (side.plane.w < reach[*axial]) {
            reach[*axial] = side.plane.w;
            shape.slick[*axial] = slick;
        }
    }
    set_bounds(shape, {-reach[3], -reach[4], -reach[5]}, {reach[0], reach[1], reach[2]});
    shape.faces = shape.planes.size();
    if (std::find(shape.slick.begin(), shape.slick.end(), true) == shape.slick.end()) {
        shape.slick.clear();
    }
    if (std::all_of(reach.begin(), reach.end(),
                    [](float way) { return std::abs(way) <= float{world_limit}; })) {
        model.solids.push_back({detail::BrushShape::wrap(std::move(shape)), brush.current});
    } else if (!brush.sides.empty()) {
        model.warnings.push_back({0, "skipped brush " + std::to_string(record.number()) +
                                         ": its sides do not enclose it"});
    }
}

BrushTree::BrushTree(const Lump& nodes, const Lump& leaves, std::size_t range_at,
                     const Lump& leaf_brushes, const Lump& brushes)
    : node_records_(nodes), leaves_(leaves), range_at_(range_at), leaf_brushes_(leaf_brushes),
      brushes_(brushes), nodes_(nodes.size()) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        Record node = nodes[i].skip(4);
        for (std::int32_t& child : nodes_[i].children) {
            child = node.i32();
            node.require(child < 0 ? leaves : nodes, child < 0 ? -1 - child : child);
        }
    }
    check_trees(nodes_, nodes);
}

std::vector<Record> BrushTree::brushes_of(Record model) const {
    const std::int32_t root = model.skip(36).i32();
    model.require(root < 0 ? leaves_ : node_records_, root < 0 ? -1 - root : root);
    std::vector<std::size_t> numbers;
    for (std::vector<std::int32_t> waiting{root}; !waiting.empty();) {
        const std::int32_t at = waiting.back();
        waiting.pop_back();
        node_records_.spend(sizeof(HullNode));
        if (at >= 0) {
            const auto& children = nodes_[static_cast<std::size_t>(at)].children;
            waiting.insert(waiting.end(), children.begin(), children.end());
            continue;
        }
        Record leaf = leaves_[static_cast<std::size_t>(-1 - at)].skip(range_at_);
        const std::uint32_t first = leaf.index();
        const Lump listed = leaf.in(leaf_brushes_, first, leaf.index());
        for (std::size_t i = 0; i < listed.size(); ++i) {
            Record entry = listed[i];
            numbers.push_back(entry.in(brushes_, entry.index()).number());
        }
    }
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    std::vector<Record> records;
    records.reserve(numbers.size());
    for (const std::size_t number : numbers) {
        records.push_back(brushes_[number]);
    }
    return records;
}

Polyhedron cut_out(std::span<const Plane> planes, const Lump& budget) {
    budget.spend(planes.size() * (128 + 8 * std::uint64_t{planes.size()}));
    std::vector<Plane> distinct;
    std::vector<std::size_t> sources;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const double length = glm::length(planes[i].normal);
        const Plane plane{planes[i].normal / length, planes[i].distance / length};
        if (std::none_of(distinct.begin(), distinct.end(),
                         [&plane](const Plane& other) { return same_plane(other, plane); })) {
            distinct.push_back(plane);
            sources.push_back(i);
        }
    }
    Polyhedron solid = intersect(distinct);
    for (Facet& facet : solid.facets) {
        facet.source = sources[facet.source];
    }
    return solid;
}

Brush bevelled(const Polyhedron& solid, Contents contents, const SurfaceFlags& marks,
               const Lump& budget) {
    const std::uint64_t faces = solid.facets.size();
    budget.spend(brush_cost(solid.facets.size()) + 16 * faces * faces);
    return make_brush(solid, contents, marks);
}

std::optional<Brush> bevelled(std::span<const Plane> planes, Contents contents,
                              const SurfaceFlags& marks, const Lump& budget) {
    const Polyhedron solid = cut_out(planes, budget);
    if (solid.flaw != Polyhedron::Flaw::none) {
        return std::nullopt;
    }
    return bevelled(solid, contents, marks, budget);
}

std::optional<Brush> triangle_brush(const std::array<glm::vec3, 3>& corners) {
    constexpr float thickness = 0.25F;
    const std::optional<Plane> surface = plane_through(corners[2], corners[1], corners[0]);
    if (!surface) {
        return std::nullopt;
    }
    detail::BrushShape shape{.bounds = no_box()};
    for (const glm::vec3& corner : corners) {
        shape.bounds = united(shape.bounds, {corner, corner});
    }
    const glm::vec4 front{surface->normal, surface->distance};
    if (axial_side(front)) {
        shape.bounds = united(shape.bounds, moved(shape.bounds, -thickness * glm::vec3{front}));
    } else {
        shape.planes = {front, glm::vec4{0.0F, 0.0F, 0.0F, thickness} - front};
    }
    // Each bevel runs through an edge of the surface, so that none sticks out above a neighbour.
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::dvec3 from{corners[i]};
        const glm::dvec3 edge = glm::normalize(glm::dvec3{corners[(i + 1) % 3]} - from);
        const glm::dvec3 inward = glm::cross(surface->normal, edge);
        for (const glm::dvec3 axis : {glm::dvec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
            const glm::dvec3 across = glm::cross(edge, axis);
            const double side = glm::dot(across, inward);
            if (std::abs(side) > 1e-4 && !axial_side(across)) {
                const glm::dvec3 normal = glm::normalize(side > 0.0 ? -across : across);
                shape.planes.emplace_back(normal, glm::dot(normal, from));
            }
        }
    }
    shape.faces = shape.planes.size();
    return detail::BrushShape::wrap(std::move(shape));
}

}  // namespace strafelab
