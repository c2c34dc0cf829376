#include "map/entities.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "collision/polyhedron.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// TrenchBroom's layers and groups, which nest.
class Layers {
public:
    explicit Layers(const MapFile& map) : default_layer_(map.entities.front()) {
        for (const MapEntity& entity : map.entities) {
            if (entity.find("_tb_type") != nullptr) {
                by_id_.emplace(entity.text("_tb_id"), &entity);
            }
        }
    }

    [[nodiscard]] bool omits(const MapEntity& entity) const {
        constexpr int deepest_nesting = 256;  // Also ends a loop of groups.
        const MapEntity* at = &entity;
        for (int depth = 0; depth < deepest_nesting && at->text("_tb_type") != "_tb_layer";
             ++depth) {
            const std::string_view id =
                at->text(at->find("_tb_group") != nullptr ? "_tb_group" : "_tb_layer");
            const auto parent = id.empty() ? by_id_.end() : by_id_.find(id);
            if (parent == by_id_.end()) {
                at = &default_layer_;
                break;
            }
            at = parent->second;
        }
        return at->text("_tb_layer_omit_from_export") == "1";
    }

private:
    const MapEntity& default_layer_;
    std::map<std::string_view, const MapEntity*> by_id_;
};

}  // namespace

Entities::Entities(const MapFile& map, Level& level) : level_(level) {
    const Layers layers{map};
    for (const MapEntity& entity : map.entities) {
        if (!layers.omits(entity)) {
            in_play_.push_back(&entity);
        }
    }
    const auto has = [this](std::string_view classname) {
        return std::any_of(in_play_.begin(), in_play_.end(),
                           [classname](const MapEntity* e) { return e->classname == classname; });
    };
    deathmatch_ = has("info_player_deathmatch") && !has("info_player_start");
    std::erase_if(in_play_, [&](const MapEntity* entity) {
        return entity != &map.entities.front() && is_filtered(*entity);
    });
    for (const MapEntity* entity : in_play_) {
        if (!entity->text("targetname").empty()) {
            named_[entity->text("targetname")].push_back(entity);
        }
    }
}

bool Entities::is_filtered(const MapEntity& entity) const {
    if (level_.dialect == Dialect::quake3) {
        const std::string_view modes = entity.text("gametype");
        return entity.text("notfree") == "1" || entity.text("notq3a") == "1" ||
               (!modes.empty() && !contains(modes, "ffa"));
    }
    constexpr unsigned not_on_normal = 512;
    constexpr unsigned not_in_deathmatch = 2048;
    return has_flag(entity, deathmatch_ ? not_in_deathmatch : not_on_normal);
}

float Entities::number(const MapEntity& entity, std::string_view key, float fallback) const {
    const std::string_view text = trimmed(entity.text(key));
    const std::optional<float> value = parse_number<float>(text);
    if (value && std::abs(*value) <= 1e9F) {
        return *value;
    }
    if (!text.empty()) {
        level_.warnings.push_back(
            {entity.find(key)->line,
             "ignored " + std::string{key} + ": expected a number, found " + in_quotes(text)});
    }
    return fallback;
}

float Entities::nonzero(const MapEntity& entity, std::string_view key, float fallback) const {
    const float value = number(entity, key, fallback);
    return value != 0.0F ? value : fallback;
}

bool Entities::has_flag(const MapEntity& entity, unsigned flag) const {
    return (static_cast<unsigned>(static_cast<int>(number(entity, "spawnflags", 0.0F))) & flag) !=
           0;
}

glm::vec3 Entities::origin(const MapEntity& entity) const {
    const MapProperty* property = entity.find("origin");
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

glm::vec3 Entities::angles(const MapEntity& entity) const {
    if (const std::optional<glm::vec3> triple =
            parse_triple(entity.text("angles"), float{world_limit})) {
        return *triple;
    }
    return {0.0F, number(entity, "angle", 0.0F), 0.0F};
}

glm::vec3 Entities::direction(const MapEntity& entity) const {
    const glm::vec3 turn = angles(entity);
    if (turn.x == 0.0F && (turn.y == -1.0F || turn.y == -2.0F)) {
        return turn.y == -1.0F ? upward : -upward;
    }
    return view_axes(turn.x, turn.y).forward;
}

const std::vector<const MapEntity*>& Entities::targets(const MapEntity& entity) const {
    static const std::vector<const MapEntity*> none;
    const auto found = named_.find(entity.text("target"));
    return found == named_.end() ? none : found->second;
}

void Entities::warn(const MapEntity& entity, const std::string& message) const {
    level_.warnings.push_back({entity.line, message});
}

}  // namespace strafelab
