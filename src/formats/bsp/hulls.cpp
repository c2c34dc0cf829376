#include "formats/bsp/hulls.hpp"

#include "base/box.hpp"
#include "base/hash.hpp"
#include "formats/bsp/brushes.hpp"
#include "formats/bsp/trees.hpp"
#include "formats/map/file.hpp"

namespace strafelab {
namespace {

Contents contents_by_number(std::int32_t number) {
    constexpr std::array first_eight{Contents::empty, Contents::solid, Contents::water,
                                     Contents::slime, Contents::lava,  Contents::sky,
                                     Contents::empty, Contents::clip};
    if (number < 0 && number >= -8) {
        return first_eight[static_cast<std::size_t>(-1 - number)];
    }
    return number < 0 && number >= -14 ? Contents::water : Contents::empty;
}

std::vector<Box> hull_boxes(Dialect dialect) {
    if (dialect == Dialect::half_life) {
        return {{},
                {{-16, -16, -36}, {16, 16, 36}},
                {{-32, -32, -32}, {32, 32, 32}},
                {{-16, -16, -18}, {16, 16, 18}}};
    }
    return {{}, {{-16, -16, -24}, {16, 16, 32}}, {{-32, -32, -24}, {32, 32, 64}}};
}

/// The record size of a node or a leaf, whose bounds are floats only in BSP2.
std::size_t with_bounds(const BspFile& file, std::size_t small, std::size_t large) {
    return file.is_large() ? large - (file.format() == "2psb" ? 12 : 0) : small;
}

Box whole_world() {
    return grown({}, glm::vec3{float{world_limit}});
}

}  // namespace

HullReader::HullReader(BspFile& file, MapData& map)
    : nodes_(file.lump(5, with_bounds(file, 24, 44))),
      clip_nodes_(file.lump(9, file.is_large() ? 12 : 8)),
      leaves_(file.lump(10, with_bounds(file, 28, 44))), trees_(std::make_shared<HullTrees>()) {
    trees_->boxes = hull_boxes(file.dialect());
    Hasher hasher;
    for (const char digit : map.hash) {
        hasher.add(static_cast<unsigned char>(digit));
    }
    trees_->hash = hasher.value();
    read_nodes(file, nodes_, false);
    read_nodes(file, clip_nodes_, true);
    read_brush_list(file.extension("brushlist"));
    for (const auto& [model, solids] : listed_) {
        map.counts.brushes += solids.size();
    }
    map.only_hulls_clip = !clip_nodes_.empty() && !listed_.contains(0);
}

/// Converts a stored child or root index to the one that `Hulls` uses.
std::int32_t HullReader::link(const Record& from, std::int32_t child, bool is_clip) const {
    if (child >= 0) {
        from.require(is_clip ? clip_nodes_ : nodes_, child);
        return child;
    }
    return hull_end(contents_by_number(is_clip ? child : from.in(leaves_, -1 - child).i32()));
}

void HullReader::read_nodes(BspFile& file, const Lump& lump, bool are_clip) {
    const Lump planes = file.lump(1, 20);
    std::vector<HullNode>& all = trees_->nodes;
    const std::size_t first = all.size();
    lump.spend(lump.size() * sizeof(HullNode));
    all.resize(first + lump.size());
    const std::span<HullNode> nodes = std::span{all}.subspan(first);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        Record record = lump[i];
        const glm::vec4 plane = record.in(planes, record.i32()).plane();
        nodes[i] = {plane, plane.w};
        for (std::int32_t& child : nodes[i].children) {
            // Large maps in the old formats count nodes past the sign bit.
            const std::uint32_t stored = record.index();
            const bool wraps =
                !file.is_large() && stored >= std::max<std::size_t>(lump.size(), 0x8000);
            child =
                link(record, static_cast<std::int32_t>(stored) - (wraps ? 0x10000 : 0), are_clip);
        }
    }
    check_trees(nodes, lump);
    for (HullNode& node : nodes) {
        for (std::int32_t& child : node.children) {
            child += child < 0 ? 0 : static_cast<std::int32_t>(first);
        }
    }
}

void HullReader::read_brush_list(const Lump& list) {
    Record fields = list.whole();
    while (!fields.at_end() && fields.u32() == 1) {
        list.spend(brush_cost(0));
        std::vector<Solid>& solids = listed_[fields.u32()];
        std::uint32_t left = fields.u32();
        for (fields.skip(4); left > 0; --left) {
            const std::array<Plane, 6> sides = box_planes({fields.point(), fields.point()});
            std::vector<Plane> planes{sides.begin(), sides.end()};
            const Contents contents = contents_by_number(fields.i16());
            const std::size_t count = fields.u16();
            if (count > most_faces_per_brush) {
                list.fail("a brush is past the limit of " + std::to_string(most_faces_per_brush) +
                          " sides");
            }
            for (std::size_t i = 0; i < count; ++i) {
                const glm::vec4 plane = fields.plane();
                planes.push_back({glm::dvec3{plane}, plane.w});
            }
            if (const std::optional<Brush> brush = bevelled(planes, contents, {}, list)) {
                solids.push_back({*brush});
            }
        }
    }
}

/// A model's stored bounds leave out its clip brushes, which only the grown hulls show.
Box HullReader::solid_bounds(const Hulls& hulls) const {
    Box bounds = no_box();
    for (std::size_t hull = 0; hull < trees_->boxes.size(); ++hull) {
        Box origins = no_box();
        cut_cells(trees_->nodes, hulls.roots[hull], whole_world(), clip_nodes_,
                  [&origins](const Polyhedron& cell, Contents /*contents*/) {
                      for (const Facet& facet : cell.facets) {
                          for (const glm::dvec3& corner : facet.corners) {
                              origins = united(origins, {corner, corner});
                          }
                      }
                  });
        if (!is_empty(origins)) {
            const glm::vec3 low = origins.min + trees_->boxes[hull].max;
            const glm::vec3 high = origins.max + trees_->boxes[hull].min;
            bounds = united(bounds, {glm::min(low, high), glm::max(low, high)});
        }
    }
    return is_empty(bounds) ? Box{} : bounds;
}

MapModel HullReader::solids(Record model) const {
    // A model with only clip brushes has empty bounds, which compilers write in many ways.
    const Box stored{model.loose_vector(), model.loose_vector()};
    const Box space{glm::max(stored.min - 64.0F, whole_world().min),
                    glm::min(stored.max + 64.0F, whole_world().max)};
    Hulls hulls{.trees = trees_, .bounds = space, .is_world = model.number() == 0};
    hulls.roots.fill(hull_end(Contents::empty));
    hulls.roots[0] = link(model, model.skip(12).i32(), false);

    MapModel made;
    if (const auto listed = listed_.find(model.number()); listed != listed_.end()) {
        made.solids = listed->second;
        for (const Solid& solid : made.solids) {
            nodes_.spend(brush_cost(detail::BrushShape::of(solid.brush).planes.size()));
        }
    } else {
        cut_cells(trees_->nodes, hulls.roots[0], space, nodes_,
                  [&](const Polyhedron& cell, Contents contents) {
                      made.solids.push_back({bevelled(cell, contents, {}, nodes_)});
                  });
    }
    if (clip_nodes_.empty()) {
        return made;
    }
    for (std::size_t hull = 1; hull < trees_->boxes.size(); ++hull) {
        // If the last model has nothing solid, some compilers give it a root one past the last
        // node.
        if (const std::int32_t root = model.i32();
            hulls.is_world || root != static_cast<std::int32_t>(clip_nodes_.size())) {
            hulls.roots[hull] =
                link(model, root, true) + (root < 0 ? 0 : static_cast<std::int32_t>(nodes_.size()));
        }
    }
    if (!hulls.is_world) {
        hulls.bounds = solid_bounds(hulls);
    } else if (glm::any(glm::greaterThan(space.min, space.max))) {
        model.fail("the world's bounds hold nothing");
    }
    made.hulls = hulls;
    return made;
}

}  // namespace strafelab
