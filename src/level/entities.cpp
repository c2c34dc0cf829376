#include "level/entities.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "collision/polyhedron.hpp"

#include <strafelab/error.hpp>

#include <algorithm>

namespace strafelab {

std::string Keys::lines(std::string_view key) const {
    std::string lines;
    std::string_view rest = text(key);
    for (std::size_t at = rest.find("\\n"); at != std::string_view::npos; at = rest.find("\\n")) {
        lines.append(rest.substr(0, at)).append("\n");
        rest.remove_prefix(at + 2);
    }
    return lines.append(rest);
}

float Keys::number(std::string_view key, float fallback) const {
    const std::string_view written = trimmed(text(key));
    const std::optional<float> value = parse_number<float>(written);
    if (value && std::abs(*value) <= 1e9F) {
        return *value;
    }
    if (!written.empty()) {
        level_.warnings.push_back(
            {entity_.find(key)->line,
             "ignored " + one_line(key) + ": expected a number, found " + in_quotes(written)});
    }
    return fallback;
}

float Keys::nonzero(std::string_view key, float fallback) const {
    const float value = number(key, fallback);
    return value != 0.0F ? value : fallback;
}

float Keys::speed(float fallback) const {
    const float value = nonzero("speed", fallback);
    return std::copysign(std::clamp(std::abs(value), 1e-3F, 1e6F), value);
}

bool Keys::flag(unsigned bits) const {
    return (static_cast<unsigned>(static_cast<int>(number("spawnflags", 0.0F))) & bits) != 0;
}

glm::vec3 Keys::origin() const {
    const Property* property = entity_.find("origin");
    if (property == nullptr) {
        return zero_vector;
    }
    if (const std::optional<glm::vec3> point = parse_triple(property->value, float{world_limit})) {
        return *point;
    }
    throw Error(located(level_.source, property->line,
                        "origin: expected three numbers within " + number_text(world_limit) +
                            ", found " + in_quotes(property->value)));
}

std::optional<glm::vec3> Keys::vector(std::string_view key) const {
    const std::string_view written = trimmed(text(key));
    const std::optional<glm::vec3> value = parse_vector(written, float{world_limit});
    if (!value && !written.empty()) {
        level_.warnings.push_back(
            {entity_.find(key)->line, "ignored " + one_line(key) +
                                          ": expected up to three numbers, found " +
                                          in_quotes(written)});
    }
    return value;
}

glm::vec3 Keys::angles() const {
    const std::optional<glm::vec3> all = vector("angles");
    return all ? *all : glm::vec3{0.0F, number("angle", 0.0F), 0.0F};
}

glm::vec3 Keys::direction() const {
    const char* const key = entity_.find("pushdir") != nullptr ? "pushdir" : "movedir";
    const glm::vec3 turn = (in(Dialect::source) ? vector(key) : std::nullopt).value_or(angles());
    if (turn.x == 0.0F && (turn.y == -1.0F || turn.y == -2.0F)) {
        return turn.y == -1.0F ? upward : -upward;
    }
    return view_axes(turn.x, turn.y).forward;
}

Entities::Entities(const std::vector<Entity>& all, Level& level) : level_(level) {
    for (const Entity& entity : all) {
        classes_.insert(entity.classname);
    }
    deathmatch_ = has_class("info_player_deathmatch") && !has_class("info_player_start");
    for (const Entity& entity : all) {
        if (const std::string_view name = entity.text("targetname"); !name.empty()) {
            named_[spelling(name)].exists = true;
        }
        if (&entity == &all.front() || !is_filtered(entity)) {
            in_play_.push_back(&entity);
            note_names(entity);
        }
    }
}

void Entities::note_names(const Entity& entity) {
    if (const std::string_view victim = entity.text("killtarget"); !victim.empty()) {
        named_[spelling(victim)].is_killed = true;
    }
    if (const std::string_view target = entity.text("target"); !target.empty()) {
        Named& aim = named_[spelling(target)];
        (entity.classname == "trigger_teleport" ? aim.is_destination : aim.is_fired) = true;
    }
    if (entity.text("targetname").empty()) {
        return;
    }
    Named& named = named_[spelling(entity.text("targetname"))];
    const auto keep_first = [&entity](const Entity*& first, bool counts) {
        first = first == nullptr && counts ? &entity : first;
    };
    named.is_killed = named.is_killed || level_.dialect == Dialect::source;  // By some output.
    keep_first(named.first, true);
    keep_first(named.first_point, entity.find("origin") != nullptr);
    keep_first(named.first_corner, entity.classname == "path_corner");
    named.has_teleporter = named.has_teleporter || entity.classname == "trigger_teleport";
    named.is_only_path = named.is_only_path && (entity.classname.starts_with("path_") ||
                                                entity.classname == "point_combat");
}

bool Entities::is_filtered(const Entity& entity) const {
    if (level_.dialect == Dialect::quake3) {
        const std::string_view modes = entity.text("gametype");
        return entity.text("notfree") == "1" || entity.text("notq3a") == "1" ||
               (!modes.empty() && !contains(modes, "ffa"));
    }
    constexpr unsigned not_on_normal = 512;
    constexpr unsigned not_in_deathmatch = 2048;
    return !keys_of(entity).in(Dialect::half_life) &&
           keys_of(entity).flag(deathmatch_ ? not_in_deathmatch : not_on_normal);
}

std::string Entities::spelling(std::string_view name) const {
    const bool any_case = level_.edition != Edition::first &&
                          (level_.dialect == Dialect::quake2 || level_.dialect == Dialect::quake3 ||
                           level_.dialect == Dialect::source);
    return any_case ? lowered(name) : std::string{name};
}

const Entities::Named& Entities::named(std::string_view name) const {
    static const Named nothing;
    const auto found = named_.find(spelling(name));
    return found == named_.end() ? nothing : found->second;
}

}  // namespace strafelab
