#include "collision/facets.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/brush.hpp"

#include <strafelab/error.hpp>

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

namespace strafelab {
namespace {

using PatchLine = std::vector<glm::vec3>;
using PatchMesh = std::vector<PatchLine>;

/// Points nearer than this to each other, or to a plane, count as coincident.
constexpr float patch_slack = 0.1F;

bool lines_agree(const PatchLine& a, const PatchLine& b) {
    assert(a.size() == b.size());
    return std::equal(a.begin(), a.end(), b.begin(), [](glm::vec3 p, glm::vec3 q) {
        return glm::all(glm::lessThanEqual(glm::abs(p - q), glm::vec3{patch_slack}));
    });
}

PatchLine between(const PatchLine& a, const PatchLine& b) {
    assert(a.size() == b.size());
    PatchLine middle(a.size());
    std::transform(a.begin(), a.end(), b.begin(), middle.begin(),
                   [](glm::vec3 p, glm::vec3 q) { return 0.5F * (p + q); });
    return middle;
}

/// Adds the lines of a quadratic span, except the first.
void add_span(PatchMesh& mesh, const PatchLine& a, const PatchLine& b, const PatchLine& c) {
    float bulge = 0.0F;
    for (std::size_t i = 0; i < a.size(); ++i) {
        bulge = std::max(bulge, glm::length((2.0F * b[i] - a[i] - c[i]) / 4.0F));
    }
    if (mesh.size() >= longest_patch_side) {
        throw Error("a patch passes the limit of 129 points along a side");
    }
    if (bulge < 16.0F) {
        mesh.push_back(c);
        return;
    }
    const PatchLine left = between(a, b);
    const PatchLine right = between(b, c);
    const PatchLine middle = between(left, right);
    add_span(mesh, a, left, middle);
    add_span(mesh, middle, right, c);
}

PatchMesh refined(const PatchMesh& control) {
    PatchMesh mesh{control.front()};
    for (std::size_t i = 0; i + 2 < control.size(); i += 2) {
        add_span(mesh, control[i], control[i + 1], control[i + 2]);
    }
    mesh.erase(std::unique(mesh.begin(), mesh.end(), lines_agree), mesh.end());
    return mesh;
}

PatchMesh transposed(const PatchMesh& mesh) {
    assert(!mesh.empty());
    PatchMesh other(mesh.front().size());
    for (const PatchLine& line : mesh) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            other[i].push_back(line[i]);
        }
    }
    return other;
}

float height_above(glm::vec4 plane, glm::vec3 point) {
    return glm::dot(glm::vec3{plane}, point) - plane.w;
}

/// Whether any corner is clearly in front of the plane.
bool has_in_front(glm::vec4 plane, std::span<const glm::vec3> corners) {
    return std::any_of(corners.begin(), corners.end(),
                       [plane](glm::vec3 at) { return height_above(plane, at) > patch_slack; });
}

void add_facet_bevel(std::vector<glm::vec4>& planes, glm::vec4 bevel) {
    const auto is_same = [](glm::vec4 a, glm::vec4 b) {
        return glm::all(glm::lessThan(glm::abs(a - b), glm::vec4{1e-4F, 1e-4F, 1e-4F, 0.02F}));
    };
    if (std::none_of(planes.begin(), planes.end(), [&](glm::vec4 plane) {
            return is_same(plane, bevel) || is_same(plane, -bevel);
        })) {
        planes.push_back(bevel);
    }
}

void add_facet_bevels(std::vector<glm::vec4>& planes, std::span<const glm::vec3> corners,
                      const Box& bounds) {
    const glm::mat3 axes{1.0F};
    for (int axis = 0; axis < 3; ++axis) {
        add_facet_bevel(planes, {-axes[axis], -bounds.min[axis]});
        add_facet_bevel(planes, {axes[axis], bounds.max[axis]});
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 edge = corners[i] - corners[(i + 1) % corners.size()];
        if (glm::length(edge) < 0.5F ||
            glm::any(glm::greaterThan(glm::abs(unit(edge)), glm::vec3{0.9999F}))) {
            continue;
        }
        for (int way = 0; way < 6; ++way) {
            const glm::vec3 across =
                glm::cross(unit(edge), way % 2 == 0 ? -axes[way / 2] : axes[way / 2]);
            const glm::vec4 bevel{unit(across), glm::dot(unit(across), corners[i])};
            if (glm::length(across) >= 0.5F && !has_in_front(bevel, corners) &&
                has_in_front(-bevel, corners)) {
                add_facet_bevel(planes, bevel);
            }
        }
    }
}

class FacetMaker {
public:
    explicit FacetMaker(const PatchPoints& patch) {
        PatchMesh columns(patch.width);
        for (std::size_t i = 0; i < patch.points.size(); ++i) {
            columns[i % patch.width].push_back(patch.points[i]);
        }
        const PatchMesh rows = transposed(refined(columns));
        closed_ = {lines_agree(rows.front(), rows.back()),
                   lines_agree(columns.front(), columns.back())};
        mesh_ = refined(rows);
        cells_ = glm::ivec2{mesh_.size(), mesh_.front().size()} - 1;
        for (int cell = 0; cell < cells_.x * cells_.y; ++cell) {
            const auto [a, b, c, d] = corners_of({cell / cells_.y, cell % cells_.y});
            triangles_.push_back({shared_plane(a, b, c), shared_plane(c, d, a)});
        }
    }

    std::vector<detail::BrushShape> make() && {
        for (int cell = 0; cell < cells_.x * cells_.y; ++cell) {
            add_cell({cell / cells_.y, cell % cells_.y});
        }
        return std::move(facets_);
    }

private:
    using PlaneId = std::optional<std::size_t>;

    /// From a corner to the next.
    struct Edge {
        glm::vec3 corner;
        PlaneId across;
    };

    [[nodiscard]] std::array<glm::vec3, 4> corners_of(glm::ivec2 cell) const {
        const glm::vec<2, std::size_t> at{cell};
        return {mesh_[at.x][at.y], mesh_[at.x + 1][at.y], mesh_[at.x + 1][at.y + 1],
                mesh_[at.x][at.y + 1]};
    }

    [[nodiscard]] PlaneId triangle(glm::ivec2 cell, std::size_t which) const {
        for (int axis = 0; axis < 2; ++axis) {
            if (!closed_[axis] && (cell[axis] < 0 || cell[axis] == cells_[axis])) {
                return std::nullopt;
            }
        }
        cell = (cell + cells_) % cells_;
        const int index = cell.x * cells_.y + cell.y;
        return triangles_[static_cast<std::size_t>(index)][which];
    }

    PlaneId shared_plane(glm::vec3 p, glm::vec3 q, glm::vec3 r) {
        constexpr std::size_t max_planes = 4096;  // Twice the game's own limit.
        const glm::vec3 normal = unit(glm::cross(r - p, q - p));
        if (normal == zero_vector) {
            return std::nullopt;
        }
        const auto serves = [&](glm::vec4 plane) {
            return glm::dot(glm::vec3{plane}, normal) >= 0.0F &&
                   std::abs(height_above(plane, p)) <= patch_slack &&
                   std::abs(height_above(plane, q)) <= patch_slack &&
                   std::abs(height_above(plane, r)) <= patch_slack;
        };
        const auto id = static_cast<std::size_t>(
            std::find_if(planes_.begin(), planes_.end(), serves) - planes_.begin());
        if (id == max_planes) {
            throw Error("a patch passes the limit of 4096 planes");
        }
        if (id == planes_.size()) {
            planes_.emplace_back(normal, glm::dot(normal, p));
        }
        return id;
    }

    void add_cell(glm::ivec2 cell) {
        const auto [a, b, c, d] = corners_of(cell);
        const PlaneId abc = triangle(cell, 0);
        const PlaneId cda = triangle(cell, 1);
        const Edge ab{a, triangle(cell + glm::ivec2{0, -1}, 1)};
        const Edge bc{b, triangle(cell + glm::ivec2{1, 0}, 1)};
        const Edge cd{c, triangle(cell + glm::ivec2{0, 1}, 0)};
        const Edge da{d, triangle(cell + glm::ivec2{-1, 0}, 0)};
        if (abc == cda) {
            add_facet(abc, {ab, bc, cd, da});
        } else {
            add_facet(abc, {ab, bc, {c, cda ? cda : cd.across}});
            add_facet(cda, {cd, da, {a, abc ? abc : ab.across}});
        }
    }

    void add_facet(PlaneId surface, std::initializer_list<Edge> edges) {
        if (!surface) {
            return;
        }
        PatchLine corners;
        Box bounds = no_box();
        for (const Edge& edge : edges) {
            corners.push_back(edge.corner);
            bounds = united(bounds, {edge.corner, edge.corner});
        }
        std::vector planes{planes_[*surface]};
        for (const Edge& edge : edges) {
            const PlaneId id =
                edge.across && edge.across != surface
                    ? edge.across
                    : shared_plane(edge.corner, corners[planes.size() % corners.size()],
                                   edge.corner + 4.0F * glm::vec3{planes.front()});
            const bool in_front = id && has_in_front(planes_[*id], corners);
            const bool behind = id && has_in_front(-planes_[*id], corners);
            if (!in_front && !behind) {
                return;
            }
            planes.push_back(behind ? planes_[*id] : -planes_[*id]);
        }
        add_facet_bevels(planes, corners, bounds);

        // Other games' sweeps treat a facet as a brush, so it needs some thickness.
        constexpr float thickness = 0.25F;
        planes.push_back(glm::vec4{0.0F, 0.0F, 0.0F, thickness} - planes.front());
        facets_.push_back({.bounds = grown(bounds, glm::vec3{1.0F}),
                           .planes = planes,
                           .faces = planes.size(),
                           .kind = BrushKind::facet});
    }

    PatchMesh mesh_;
    glm::bvec2 closed_{false};
    glm::ivec2 cells_{0};
    std::vector<glm::vec4> planes_;
    std::vector<std::array<PlaneId, 2>> triangles_;
    std::vector<detail::BrushShape> facets_;
};

}  // namespace

std::vector<Brush> facets_of(const PatchPoints& patch, Contents contents, bool slick) {
    std::vector<Brush> brushes;
    for (detail::BrushShape& facet : FacetMaker{patch}.make()) {
        facet.contents = contents;
        facet.slick.assign(slick ? 6 + facet.planes.size() : 0, true);
        brushes.push_back(detail::BrushShape::wrap(std::move(facet)));
    }
    return brushes;
}

}  // namespace strafelab
