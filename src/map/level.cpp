#include "map/level.hpp"

#include "base/text.hpp"
#include "files/file.hpp"
#include "map/materials.hpp"
#include "map/movers.hpp"
#include "map/patch.hpp"
#include "map/spawns.hpp"
#include "map/triggers.hpp"

#include <strafelab/map.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

Role role_of(std::string_view classname) {
    if (contains(classname, "illusionary")) {
        return Role::scenery;
    }
    if (classname == "func_water" || classname == "water") {
        return Role::liquid;
    }
    const bool merged = classname == "worldspawn" || classname == "func_group" ||
                        classname.starts_with("func_detail");
    return merged ? Role::world : Role::obstacle;
}

/// Whether all that an entity would do in its game is done here, or concerns only the compiler.
bool is_covered(const MapEntity& entity) {
    const std::string& name = entity.classname;
    return role_of(name) != Role::obstacle || is_spawn(entity) || name.starts_with("light") ||
           name.starts_with("info_") || name == "func_wall" || name == "func_static" ||
           name == "target_position" || name == "misc_teleporter_dest";
}

Sign sign_of(const MapEntity& entity, const Entities& entities) {
    const auto with_line_breaks = [&entity](std::string_view key) {
        std::string text{entity.text(key)};
        for (std::size_t at = text.find("\\n"); at != std::string::npos;
             at = text.find("\\n", at)) {
            text.replace(at, 2, "\n");
        }
        return text;
    };
    const glm::vec3 angles = entities.angles(entity);
    return {.line = entity.line,
            .origin = entities.origin(entity),
            .yaw = angles.y,
            .pitch = angles.x,
            .width = std::clamp(entities.nonzero(entity, "width", 192.0F), 8.0F, 4096.0F),
            .title = with_line_breaks("title"),
            .message = with_line_breaks("message"),
            .cvars = std::string{entity.text("cvars")},
            .offer = std::string{entity.text("offer")}};
}

std::string note_on(const std::vector<const MapEntity*>& idle) {
    if (idle.empty()) {
        return {};
    }
    std::map<std::string, std::size_t> counts;
    for (const MapEntity* entity : idle) {
        const std::string& name = entity->classname;
        const std::size_t prefix = name.find('_');
        ++counts[name.starts_with("func_") || name.starts_with("trigger") ||
                         prefix == std::string::npos
                     ? name
                     : name.substr(0, prefix) + "_*"];
    }
    std::string note = std::to_string(idle.size()) +
                       (idle.size() == 1 ? " entity is" : " entities are") + " not run";
    const char* separator = ": ";
    for (const auto& [name, count] : counts) {
        note += std::exchange(separator, ", ") + std::to_string(count) + " " +
                (name.empty() ? "without a class" : one_line(name));
    }
    return note;
}

class LevelBuilder {
public:
    LevelBuilder(const MapFile& map, Purpose purpose, Level& level)
        : map_(map), purpose_(purpose), level_(level), entities_(map, level) {}

    void build() {
        for (const MapEntity* entity : entities_.all()) {
            if (!is_trigger(*entity) && entity->classname != "func_episodegate") {
                add(*entity);
            }
        }
        level_.world = World{fixed_.brushes};
        level_.bounds = is_empty(fixed_.bounds) ? Box{} : fixed_.bounds;
        level_.surfaces = std::move(fixed_.surfaces);
        drop_buried_liquid_faces(level_);
        add_movers(level_, entities_, movers_);
        const std::vector<const MapEntity*> idle_triggers =
            add_triggers(level_, entities_, purpose_);
        idle_.insert(idle_.end(), idle_triggers.begin(), idle_triggers.end());
        add_spawns(level_, entities_, fixed_.brushes);
        if (fixed_.brushes.empty()) {
            entities_.warn(map_.entities.front(), "the map has no brushes to stand on");
        }
        level_.note = note_on(idle_);
    }

private:
    void add(const MapEntity& entity) {
        const bool is_world = &entity == &map_.entities.front();
        if (entity.classname == "info_sign") {
            level_.signs.push_back(sign_of(entity, entities_));
        }
        Shapes shapes =
            shapes_of(entity, is_world ? Role::world : role_of(entity.classname), purpose_, level_);
        if ((entity.classname == "func_door" || entity.classname == "func_plat") &&
            !shapes.brushes.empty()) {
            for (Polygon& surface : shapes.surfaces) {
                surface.mover = movers_.size();
            }
            movers_.push_back({&entity, std::exchange(shapes.brushes, {}), shapes.bounds});
        } else if (!is_world && !is_covered(entity)) {
            idle_.push_back(&entity);
        }
        // A train stands with its lowest corner on its first stop.
        const auto& stops = entities_.targets(entity);
        if (entity.classname == "func_train" && level_.dialect != Dialect::quake3 &&
            !stops.empty() && !shapes.brushes.empty()) {
            MapEntity parked = entity;
            shift(parked, entities_.origin(*stops.front()) - shapes.bounds.min);
            shapes = shapes_of(parked, Role::obstacle, purpose_, level_);
        }
        fixed_.append(std::move(shapes));
    }

    const MapFile& map_;
    Purpose purpose_;
    Level& level_;
    Entities entities_;
    Shapes fixed_;
    std::vector<MoverSource> movers_;
    std::vector<const MapEntity*> idle_;
};

/// A few lines of patch can stand for a great many pieces.
void limit_curves(const MapFile& map, std::string_view source) {
    constexpr std::size_t most_cells = 200000;
    std::size_t cells = 0;
    for (const MapEntity& entity : map.entities) {
        for (const MapPatch& patch : entity.patches) {
            cells += cell_count(patch);
            if (cells > most_cells) {
                throw Error(located(source, patch.line,
                                    "the patches up to here pass the limit of " +
                                        std::to_string(most_cells) + " flat pieces"));
            }
        }
    }
}

void sort_warnings(std::vector<MapWarning>& warnings) {
    const auto key = [](const MapWarning& warning) {
        return std::tie(warning.line, warning.message);
    };
    std::sort(warnings.begin(), warnings.end(),
              [&key](const auto& a, const auto& b) { return key(a) < key(b); });
    warnings.erase(std::unique(warnings.begin(), warnings.end(),
                               [&key](const auto& a, const auto& b) { return key(a) == key(b); }),
                   warnings.end());
}

}  // namespace

Level parse_level(std::string_view text, std::string_view source, Purpose purpose) {
    const MapFile map = parse_map(text, source);
    limit_curves(map, source);
    Level level;
    level.source = source;
    level.hash = text_hash(text);
    level.dialect = dialect_of(map);
    level.counts.entities = map.entities.size();
    for (const MapEntity& entity : map.entities) {
        level.counts.brushes += entity.brushes.size();
        level.counts.patches += entity.patches.size();
    }
    LevelBuilder{map, purpose, level}.build();
    sort_warnings(level.warnings);
    return level;
}

Level load_level(const std::filesystem::path& file, Purpose purpose) {
    return parse_level(read_text_file(file, map_limit_mib), file.string(), purpose);
}

std::vector<std::string> warning_lines(const Level& level) {
    std::vector<std::string> lines;
    lines.reserve(level.warnings.size());
    for (const MapWarning& warning : level.warnings) {
        lines.push_back(located(level.source, warning.line, warning.message));
    }
    return lines;
}

Map load_map(const std::filesystem::path& file) {
    const Level level = load_level(file, Purpose::simulate);
    return {level.world, level.spawns.front().origin, level.spawns.front().yaw,
            warning_lines(level)};
}

}  // namespace strafelab
