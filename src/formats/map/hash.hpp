#pragma once

#include "base/hash.hpp"
#include "formats/map/file.hpp"

#include <span>

namespace strafelab {

/// Identifies what a .map file plays like: its entities, the planes of its brushes and what they
/// are made of. Comments, layout, texture alignment, textures that only colour, lights and signs
/// do not count. Runs and best times store this hash, so keep its value the same in every release.
class PlayHash {
public:
    explicit PlayHash(Dialect dialect);

    void add_keys(const MapEntity& entity);
    void add_geometry(const ParsedEntity& entity);
    /// For an entity of a mesh file.
    void add_objects(const MapModel& model);

    /// 16 hexadecimal digits.
    [[nodiscard]] std::string text() const;

private:
    void add_text(std::string_view text);
    void add_point(glm::dvec3 point);
    void add_material(std::span<const MapFace> faces);

    Dialect dialect_;
    Hasher hasher_;
};

}  // namespace strafelab
