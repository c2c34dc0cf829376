#include "level/map_entities.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "collision/polyhedron.hpp"

#include <strafelab/error.hpp>

#include <algorithm>

namespace strafelab {

std::string EntityKeys::lines(std::string_view key) const {
    std::string lines;
    std::string_view rest = text(key);
    for (std::size_t at = rest.find("\\n"); at != std::string_view::npos; at = rest.find("\\n")) {
        lines.append(rest.substr(0, at)).append("\n");
        rest.remove_prefix(at + 2);
    }
    return lines.append(rest);
}

float EntityKeys::number(std::string_view key, float fallback) const {
    const std::string_view written = trimmed(text(key));
    const std::optional<float> value = parse_number<float>(written);
    if (value && std::abs(*value) <= 1e9F) {
        return *value;
    }
    if (!written.empty()) {
        level_.warnings.push_back(
            {map_entity_.find(key)->line,
             "ignored " + one_line(key) + ": expected a number, found " + in_quotes(written)});
    }
    return fallback;
}

float EntityKeys::nonzero(std::string_view key, float fallback) const {
    const float value = number(key, fallback);
    return value != 0.0F ? value : fallback;
}

float EntityKeys::speed(float fallback) const {
    const float value = nonzero("speed", fallback);
    return std::copysign(std::clamp(std::abs(value), 1e-3F, 1e6F), value);
}

bool EntityKeys::flag(unsigned bits) const {
    return (static_cast<unsigned>(static_cast<int>(number("spawnflags", 0.0F))) & bits) != 0;
}

glm::vec3 EntityKeys::origin() const {
    const Property* property = map_entity_.find("origin");
    if (property == nullptr) {
        return zero_vector;
    }
    const auto parse = level_.dialect == Dialect::source ? parse_vector : parse_triple;
    if (const std::optional<glm::vec3> point = parse(property->value, float{world_limit})) {
        return *point;
    }
    throw Error(located_in(level_, property->line,
                           "origin: expected three numbers within " + number_text(world_limit) +
                               ", found " + in_quotes(property->value)));
}

std::optional<glm::vec3> EntityKeys::vector(std::string_view key) const {
    const std::string_view written = trimmed(text(key));
    const std::optional<glm::vec3> value = parse_vector(written, float{world_limit});
    if (!value && !written.empty()) {
        level_.warnings.push_back(
            {map_entity_.find(key)->line, "ignored " + one_line(key) +
                                              ": expected up to three numbers, found " +
                                              in_quotes(written)});
    }
    return value;
}

glm::vec3 EntityKeys::angles() const {
    const std::optional<glm::vec3> all = vector("angles");
    return all ? *all : glm::vec3{0.0F, number("angle", 0.0F), 0.0F};
}

glm::vec3 EntityKeys::direction() const {
    const char* const key = map_entity_.find("pushdir") != nullptr ? "pushdir" : "movedir";
    const glm::vec3 turn = (in(Dialect::source) ? vector(key) : std::nullopt).value_or(angles());
    if (turn.x == 0.0F && (turn.y == -1.0F || turn.y == -2.0F)) {
        return turn.y == -1.0F ? upward : -upward;
    }
    return view_axes(turn.x, turn.y).forward;
}

MapEntities::MapEntities(const std::vector<MapEntity>& all, Level& level) : level_(level) {
    for (const MapEntity& map_entity : all) {
        classes_.insert(map_entity.classname);
    }
    deathmatch_ = has_class("info_player_deathmatch") && !has_class("info_player_start");
    for (const MapEntity& map_entity : all) {
        if (const std::string_view name = map_entity.text("targetname"); !name.empty()) {
            named_[spelling(name)].exists = true;
        }
        if (&map_entity == &all.front() || !is_filtered(map_entity)) {
            in_play_.push_back(&map_entity);
            note_names(map_entity);
        }
        constexpr std::size_t most_arrival_points = 2048;
        if (arrival_points_.size() < most_arrival_points &&
            (is_spawn_class(map_entity.classname) ||
             map_entity.classname == "info_teleport_destination")) {
            arrival_points_.push_back(&map_entity);
        }
    }
}

void MapEntities::note_names(const MapEntity& map_entity) {
    if (const std::string_view victim = map_entity.text("killtarget"); !victim.empty()) {
        named_[spelling(victim)].is_killed = true;
    }
    if (const std::string_view target = map_entity.text("target"); !target.empty()) {
        Named& aim = named_[spelling(target)];
        (map_entity.classname == "trigger_teleport" ? aim.is_destination : aim.is_fired) = true;
    }
    if (map_entity.text("targetname").empty()) {
        return;
    }
    Named& named = named_[*names_in_play_.insert(spelling(map_entity.text("targetname"))).first];
    const auto keep_first = [&map_entity](const MapEntity*& first, bool counts) {
        first = first == nullptr && counts ? &map_entity : first;
    };
    // An output may kill it.
    named.is_killed = named.is_killed || level_.dialect == Dialect::source;
    keep_first(named.first, true);
    keep_first(named.first_point, map_entity.find("origin") != nullptr);
    keep_first(named.first_corner, map_entity.classname == "path_corner");
    named.has_teleporter = named.has_teleporter || map_entity.classname == "trigger_teleport";
    named.is_only_path = named.is_only_path && (map_entity.classname.starts_with("path_") ||
                                                map_entity.classname == "point_combat");
}

bool MapEntities::is_filtered(const MapEntity& map_entity) const {
    if (level_.dialect == Dialect::quake3) {
        const std::string_view modes = map_entity.text("gametype");
        return map_entity.text("notfree") == "1" || map_entity.text("notq3a") == "1" ||
               (!modes.empty() && !contains(modes, "ffa"));
    }
    constexpr unsigned not_on_normal = 512;
    constexpr unsigned not_in_deathmatch = 2048;
    return !keys_of(map_entity).in(Dialect::half_life) &&
           keys_of(map_entity).flag(deathmatch_ ? not_in_deathmatch : not_on_normal);
}

std::string MapEntities::spelling(std::string_view name) const {
    const bool any_case = level_.dialect == Dialect::quake2 || level_.dialect == Dialect::quake3 ||
                          level_.dialect == Dialect::source;
    return any_case ? lowered(name) : std::string{name};
}

const MapEntities::Named& MapEntities::named(std::string_view name) const {
    static const Named nothing;
    if (level_.dialect == Dialect::source && name.ends_with('*')) {
        const std::string start = spelling(name.substr(0, name.size() - 1));
        const auto first = names_in_play_.lower_bound(start);
        return first != names_in_play_.end() && first->starts_with(start) ? named_.at(*first)
                                                                          : nothing;
    }
    const auto found = named_.find(spelling(name));
    return found == named_.end() ? nothing : found->second;
}

}  // namespace strafelab
