#pragma once

// A .map file as it is written, before any meaning is given to it.

#include "formats/common/map_data.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

constexpr std::size_t most_faces_per_brush = 1024;

/// The first two of the three numbers that end a Quake II or III face.
struct FaceBits {
    std::uint32_t contents = 0;
    std::uint32_t flags = 0;
};

/// The numbers that lay a texture on a face, in the order that they stand.
struct TextureLayout {
    enum class Form : std::uint8_t {
        classic,  ///< Two offsets, a turn and two scales.
        valve,    ///< Two axes, each with its offset, and then the turn and the scales.
        matrix,   ///< Two rows of three, for points in the face's plane.
    };

    Form form = Form::classic;
    std::array<float, 11> numbers{};
};

struct MapFace {
    std::size_t line = 0;
    std::array<glm::dvec3, 3> points{};
    std::string texture;  ///< In lower case.
    std::optional<FaceBits> bits;
    TextureLayout layout{};
    bool is_faulty = false;  ///< In its texture's name or numbers.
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
    std::vector<glm::dvec2> uvs;     ///< One for each.
    bool is_faulty = false;
};

struct ParsedEntity : MapEntity {
    std::vector<MapBrush> brushes;
    std::vector<MapPatch> patches;
};

struct MapFile {
    std::vector<ParsedEntity> entities;  ///< At least one; the first is the world.
    std::string game_comment;            ///< What follows TrenchBroom's `// Game:`, in lower case.
    bool has_quake3_syntax = false;
};

/// Sets an entity's `classname` from its keys as they were written, and puts those in lower case.
void normalize_keys(MapEntity& entity);

/// Throws `Error` with `source`, the line, what was expected and what was found.
[[nodiscard]] MapFile parse_map(std::string_view text, std::string_view source);

/// Guesses which game a .map is for. The games' face syntax is alike, so this weighs the header,
/// texture names and classnames.
[[nodiscard]] Dialect dialect_of(const MapFile& map);

}  // namespace strafelab
