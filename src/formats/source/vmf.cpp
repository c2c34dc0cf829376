#include "formats/source/vmf.hpp"

#include "formats/bsp/brushes.hpp"
#include "formats/bsp/curves.hpp"
#include "formats/common/key_values.hpp"
#include "formats/map/hash.hpp"
#include "formats/map/models.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <set>

namespace strafelab {
namespace {

using Entry = KeyValueReader::Entry;

struct Displacement {
    std::size_t face = 0;  ///< Which of its solid's.
    std::size_t side = 0;  ///< It has this many rows and columns of points.
    glm::vec3 start{0.0F};
    std::vector<glm::vec3> moves{};  ///< One for each point, row by row.
};

/// A solid with displacements, of which only those are kept.
struct Terrain {
    MapBrush brush;
    std::vector<Displacement> displacements{};
};

struct VmfEntity : ParsedEntity {
    std::vector<Terrain> terrain;
};

class VmfParser {
public:
    VmfParser(std::string_view text, std::string_view source) : in_(text, source) {}

    /// The world comes first.
    std::vector<VmfEntity> entities() {
        std::vector<VmfEntity> all(1);
        bool has_world = false;
        while (const std::optional<Entry> entry = in_.next()) {
            if (!entry->value && entry->key == "world" && !std::exchange(has_world, true)) {
                all.front() = read_entity(entry->line);
            } else if (!entry->value && entry->key == "entity") {
                all.push_back(read_entity(entry->line));
            } else {
                in_.skip(*entry);
            }
        }
        if (!has_world) {
            in_.fail(0, "expected a block named 'world', found none");
        }
        all.front().classname = "worldspawn";
        return all;
    }

private:
    /// The numbers of a value, whatever brackets stand among them.
    [[nodiscard]] std::vector<double> numbers_in(const Entry& entry, std::size_t count) const {
        std::string text{entry.value.value_or("")};
        std::ranges::replace_if(
            text,
            [](char c) {
                return contains("()[]", {&c, 1});
            },
            ' ');
        const std::vector<std::string_view> words = words_of(text);
        std::vector<double> numbers;
        for (const std::string_view word : words) {
            if (const auto number = parse_number<double>(word);
                number && std::abs(*number) <= 1e9) {
                numbers.push_back(*number);
            }
        }
        if (numbers.size() != count || words.size() != count) {
            in_.fail(entry.line, one_line(entry.key) + ": expected " + std::to_string(count) +
                                     " numbers, found " + in_quotes(entry.value.value_or("{")));
        }
        return numbers;
    }

    VmfEntity read_entity(std::size_t line) {
        VmfEntity entity;
        entity.line = line;
        while (const std::optional<Entry> entry = in_.next()) {
            if (entry->value) {
                // Hammer's own numbering does not affect play.
                if (entry->key != "id" && entry->key != "mapversion") {
                    entity.properties.push_back(
                        {entry->line, entry->key, std::string{*entry->value}});
                }
            } else if (entry->key == "solid") {
                read_solid(entity, entry->line);
            } else if (entry->key == "connections") {
                while (const std::optional<Entry> output = in_.next()) {
                    entity.properties.push_back(
                        {output->line, output->key, std::string{output->value.value_or("")}});
                    in_.skip(*output);
                }
            } else {
                in_.skip(*entry);
            }
        }
        normalize_keys(entity);
        return entity;
    }

    void read_solid(VmfEntity& entity, std::size_t line) {
        Terrain solid{{line, {}}};
        while (const std::optional<Entry> entry = in_.next()) {
            if (entry->value || entry->key != "side") {
                in_.skip(*entry);
            } else if (solid.brush.faces.size() == most_faces_per_brush) {
                in_.fail(line, "this solid is past the limit of " +
                                   std::to_string(most_faces_per_brush) + " sides");
            } else {
                read_side(solid, entry->line);
            }
        }
        if (solid.displacements.empty()) {
            entity.brushes.push_back(std::move(solid.brush));
        } else {
            entity.terrain.push_back(std::move(solid));
        }
    }

    void read_side(Terrain& solid, std::size_t line) {
        MapFace face{.line = line, .layout = {.form = TextureLayout::Form::valve}};
        while (const std::optional<Entry> entry = in_.next()) {
            if (entry->key == "plane") {
                const std::vector<double> numbers = numbers_in(*entry, 9);
                for (std::size_t i = 0; i < numbers.size(); ++i) {
                    face.points[i / 3][static_cast<int>(i % 3)] = within_world(numbers[i], *entry);
                }
            } else if (entry->key == "material" && entry->value) {
                face.texture = lowered(*entry->value);
                std::ranges::replace(face.texture, '\\', '/');
            } else if ((entry->key == "uaxis" || entry->key == "vaxis") && entry->value) {
                read_axis(face, *entry);
            } else if (entry->key == "dispinfo" && !entry->value) {
                solid.displacements.push_back(read_displacement(entry->line));
                solid.displacements.back().face = solid.brush.faces.size();
            } else {
                in_.skip(*entry);
            }
        }
        solid.brush.faces.push_back(std::move(face));
    }

    [[nodiscard]] double within_world(double coordinate, const Entry& entry) const {
        if (std::abs(coordinate) > world_limit) {
            in_.fail(entry.line, "the coordinate " + number_text(coordinate) +
                                     " is past the limit of " + number_text(world_limit));
        }
        return coordinate;
    }

    /// An axis only lays a texture, so a faulty one is a warning.
    void read_axis(MapFace& face, const Entry& entry) const {
        const std::size_t axis = entry.key == "uaxis" ? 0 : 1;
        try {
            const std::vector<double> numbers = numbers_in(entry, 5);
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                face.layout.numbers[i < 4 ? 4 * axis + i : 9 + axis] =
                    static_cast<float>(numbers[i]);
            }
        } catch (const Error&) {
            face.is_faulty = true;
        }
    }

    Displacement read_displacement(std::size_t line) {
        constexpr std::size_t most_points = 1000000;
        Displacement made;
        std::map<std::string, std::map<std::string, Entry>> rows;
        while (const std::optional<Entry> entry = in_.next()) {
            if (entry->key == "power") {
                const double power = numbers_in(*entry, 1)[0];
                made.side =
                    power >= 1.0 && power <= 4.0 ? (1U << static_cast<unsigned>(power)) + 1 : 0;
            } else if (entry->key == "startposition") {
                const std::vector<double> start = numbers_in(*entry, 3);
                made.start = glm::dvec3{start[0], start[1], start[2]};
            } else if (!entry->value) {
                while (const std::optional<Entry> row = in_.next()) {
                    rows[entry->key][row->key] = *row;
                    in_.skip(*row);
                }
            }
        }
        points_ += made.side * made.side;
        if (made.side == 0 || points_ > most_points) {
            in_.fail(line, made.side == 0 ? "a displacement needs a power from 1 to 4"
                                          : "the displacements up to here pass the limit of " +
                                                std::to_string(most_points) + " points");
        }
        for (std::size_t row = 0; row < made.side; ++row) {
            const auto numbers = [&](const char* block, std::size_t count) {
                const auto found = rows[block].find("row" + std::to_string(row));
                return found == rows[block].end() ? std::vector<double>(count)
                                                  : numbers_in(found->second, count);
            };
            const std::vector<double> normals = numbers("normals", 3 * made.side);
            const std::vector<double> distances = numbers("distances", made.side);
            const std::vector<double> offsets = numbers("offsets", 3 * made.side);
            for (std::size_t i = 0; i < 3 * made.side; ++i) {
                made.moves.resize(row * made.side + i / 3 + 1);
                made.moves.back()[static_cast<int>(i % 3)] = static_cast<float>(
                    within_world(normals[i] * distances[i / 3] + offsets[i], {line}));
            }
        }
        return made;
    }

    KeyValueReader in_;
    std::size_t points_ = 0;
};

/// Adds the triangles of a solid's displacements to the map's last model, and to `hashed`.
void add_terrain(MapData& map, ModelMaker& models, const Terrain& terrain, bool with_render_data,
                 MapModel& hashed) {
    for (const Displacement& displacement : terrain.displacements) {
        std::optional<Polygon> face = models.polygon_of(terrain.brush, displacement.face);
        if (!face || face->corners.size() != 4) {
            map.models.back().warnings.push_back(
                {terrain.brush.line, "skipped a displacement whose face has not four corners"});
            continue;
        }
        std::vector<Corner> grid = displacement_grid({face->corners.rbegin(), face->corners.rend()},
                                                     displacement.start, displacement.side);
        for (std::size_t i = 0; i < grid.size(); ++i) {
            grid[i].position = glm::clamp(grid[i].position + displacement.moves[i],
                                          -float{world_limit}, float{world_limit});
        }
        TrianglePoints& points = hashed.objects.emplace_back();
        for (Polygon& triangle : displacement_triangles(grid, displacement.side, *face)) {
            const std::vector<Corner>& c = triangle.corners;
            points.insert(points.end(), {c[0].position, c[1].position, c[2].position});
            if (const auto brush = triangle_brush({c[0].position, c[1].position, c[2].position})) {
                map.models.back().solids.push_back({*brush});
            }
            if (with_render_data) {
                map.render_data.models.back().push_back(std::move(triangle));
            }
        }
    }
}

void add_prop(MapData& map, const MapEntity& entity) {
    const std::string_view solid = trimmed(entity.text("solid"));
    if (solid != "0") {
        map.props.push_back(
            {lowered(entity.text("model")),
             parse_vector(entity.text("origin"), float{world_limit}).value_or(glm::vec3{0.0F}),
             parse_vector(entity.text("angles"), 1e6F).value_or(glm::vec3{0.0F}),
             parse_number<float>(entity.text("uniformscale")).value_or(1.0F), solid == "2"});
    }
}

void count_parts(MapCounts& counts, std::set<std::string>& textures, const MapBrush& brush) {
    ++counts.brushes;
    counts.faces += brush.faces.size();
    for (const MapFace& face : brush.faces) {
        textures.insert(face.texture);
    }
    counts.textures = textures.size();
}

}  // namespace

MapData read_vmf(std::string_view text, std::string_view source, bool with_render_data) {
    MapData map{.source = std::string{source}, .format = "vmf", .dialect = Dialect::source};
    ModelMaker models{map, with_render_data};
    PlayHash hash{map.dialect};
    std::set<std::string> textures;
    for (const VmfEntity& entity : VmfParser{text, source}.entities()) {
        map.entities.push_back(entity);
        hash.add_keys(entity);
        if (entity.classname == "prop_static") {
            add_prop(map, entity);
        } else if (entity.classname == "func_instance") {
            map.models.front().warnings.push_back(
                {entity.line, "skipped the func_instance " + in_quotes(entity.text("file")) +
                                  "; collapse it in Hammer, or open the compiled map"});
        }
        if (entity.brushes.empty() && entity.terrain.empty() && !map.models.empty()) {
            continue;
        }
        map.entities.back().model = models.add(entity);
        hash.add_geometry(entity);
        MapModel hashed;
        for (const Terrain& terrain : entity.terrain) {
            add_terrain(map, models, terrain, with_render_data, hashed);
            count_parts(map.counts, textures, terrain.brush);
        }
        hash.add_objects(hashed);
        for (const MapBrush& brush : entity.brushes) {
            count_parts(map.counts, textures, brush);
        }
    }
    map.counts.entities = map.entities.size();
    map.counts.models = map.models.size();
    map.hash = hash.text();
    return map;
}

}  // namespace strafelab
