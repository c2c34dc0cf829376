#pragma once

// A .map file as it is written, before any meaning is given to it.

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

constexpr std::size_t map_limit_mib = 128;
constexpr std::size_t most_faces_per_brush = 1024;

/// The first two of the three numbers that end a Quake II or III face.
struct FaceBits {
    std::uint32_t contents = 0;
    std::uint32_t flags = 0;
};

struct MapFace {
    std::size_t line = 0;
    std::array<glm::dvec3, 3> points{};
    std::string texture;  ///< In lower case.
    std::optional<FaceBits> bits;
};

struct MapBrush {
    std::size_t line = 0;
    std::vector<MapFace> faces;
};

struct MapPatch {
    std::size_t line = 0;
    std::string texture;
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<glm::dvec3> points;  ///< `width` runs of `height` control points.
};

struct MapProperty {
    std::size_t line = 0;
    std::string key;  ///< In lower case.
    std::string value;
};

struct MapEntity {
    std::size_t line = 0;
    std::string classname;  ///< In lower case.
    std::vector<MapProperty> properties;
    std::vector<MapBrush> brushes;
    std::vector<MapPatch> patches;

    /// Of a repeated key the last counts, as in Quake. Null if there is none.
    [[nodiscard]] const MapProperty* find(std::string_view key) const;

    /// Empty if there is no such key.
    [[nodiscard]] std::string_view text(std::string_view key) const;
};

struct MapFile {
    std::vector<MapEntity> entities;  ///< At least one; the first is the world.
    std::string game_comment;         ///< What follows TrenchBroom's `// Game:`, in lower case.
    bool has_quake3_syntax = false;
};

/// Throws `Error` with `source`, the line, what was expected and what was found.
[[nodiscard]] MapFile parse_map(std::string_view text, std::string_view source);

}  // namespace strafelab
