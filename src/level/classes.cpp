#include "level/classes.hpp"

#include "base/text.hpp"
#include "level/spawns.hpp"

#include <algorithm>

namespace strafelab {
namespace {

constexpr Dialect q1 = Dialect::quake;
constexpr Dialect q2 = Dialect::quake2;
constexpr Dialect q3 = Dialect::quake3;
constexpr Dialect hl = Dialect::half_life;
constexpr Dialect src = Dialect::source;

struct EntityClass {
    std::string_view names;  ///< Parted by spaces. One that ends in `*` is a beginning.
    void (*add)(LevelBuilder&, const EntityKeys&);
    /// The games that have it, if not all do. In any other it works as in the first.
    std::vector<Dialect> games{};
};

void add_nothing(LevelBuilder& /*shop*/, const EntityKeys& /*keys*/) {}

void add_sign(LevelBuilder& builder, const EntityKeys& keys) {
    const glm::vec3 angles = keys.angles();
    builder.level().signs.push_back(
        {.line = keys.map_entity().line,
         .origin = keys.origin(),
         .yaw = angles.y,
         .pitch = angles.x,
         .width = std::clamp(keys.nonzero("width", 192.0F), 8.0F, 4096.0F),
         .title = keys.lines("title"),
         .message = keys.lines("message"),
         .cvars = std::string{keys.text("cvars")},
         .offer = std::string{keys.text("offer")}});
}

/// The first row that fits counts.
const std::vector<EntityClass>& entity_classes() {
    static const std::vector<EntityClass> all{
        {"trigger_multiple trigger_once trigger_secret trigger_onlyregistered", add_trigger},
        {"trigger_relay", add_relay, {q1, q2, hl}},
        {"target_relay target_print", add_relay, {q3}},
        {"trigger_key target_explosion target_secret target_goal", add_relay, {q2}},
        {"trigger_counter", add_counter},
        {"trigger_always func_timer", add_timer, {q2, q3}},
        {"target_delay", add_timer, {q3}},
        {"trigger_auto", add_timer, {hl}},
        {"logic_relay", add_relay, {src}},
        {"logic_auto logic_timer", add_timer, {src}},
        {"filter_activator_name filter_activator_class", add_filter, {src}},
        {"func_brush", add_brush, {src}},
        {"multi_manager", add_multi_manager, {hl}},
        {"multisource", add_lock, {hl}},
        {"item_* weapon_* ammo_* key_*", add_pickup},
        {"monster_*", add_monster},
        {"func_door", add_door},
        {"func_door_rotating func_water", add_door, {q2, hl}},
        {"func_button", add_button},
        {"func_plat", add_plat},
        {"func_door_secret", add_secret_door, {q1, q2}},
        {"func_train", add_train},
        {"path_corner", add_path_corner},
        {"trigger_elevator", add_elevator, {q2}},
        {"func_rotating", add_rotating, {q2, q3, hl}},
        {"func_bobbing", add_bobbing, {q3}},
        {"func_pendulum", add_pendulum, {q3, hl}},
        {"func_wall func_wall_toggle", add_wall},
        {"func_breakable", add_breakable, {hl}},
        {"func_explosive", add_breakable, {q2}},
        {"func_explobox", add_breakable, {q1}},
        {"func_conveyor", add_conveyor, {hl, q2}},
        {"func_ladder", add_ladder},
        {"trigger_teleport", add_teleporter, {q1, q3, hl}},
        {"misc_teleporter", add_teleporter, {q2}},
        {"target_teleporter", add_teleporter, {q3}},
        {"trigger_push", add_push},
        {"target_push", add_push, {q3}},
        {"trigger_push_velocity", add_velocity_pad, {q3}},
        {"target_speed", add_speed_change, {q3}},
        {"trigger_hurt target_kill", add_hurt},
        {"trigger_gravity", add_gravity, {q2, hl}},
        {"func_friction", add_friction, {hl}},
        {"trigger_start trigger_checkpoint trigger_finish trigger_changelevel target_changelevel "
         "target_starttimer target_checkpoint target_stoptimer",
         add_course_mark},
        {"info_sign", add_sign},
        {"func_episodegate", add_nothing},
        {"trigger* func_areaportal func_areaportalwindow func_killbox func_monsterclip "
         "func_mortar_field func_tankcontrols func_traincontrols env_bubbles game_zone_player "
         "func_buyzone func_bomb_target func_hostage_rescue func_vip_safetyzone func_escapezone "
         "func_clip_vphysics func_occluder func_viscluster func_dustmotes func_dustcloud "
         "func_smokevolume func_precipitation",
         add_inert},
    };
    return all;
}

const EntityClass* class_of(std::string_view classname) {
    static const auto rows = [] {
        std::vector<std::pair<std::string_view, const EntityClass*>> each;
        for (const EntityClass& row : entity_classes()) {
            for (const std::string_view name : words_of(row.names)) {
                each.emplace_back(name, &row);
            }
        }
        return each;
    }();
    for (const auto& [name, row] : rows) {
        if (name.ends_with('*') ? classname.starts_with(name.substr(0, name.size() - 1))
                                : classname == name) {
            return row;
        }
    }
    return nullptr;
}

}  // namespace

bool is_fully_supported(const MapEntity& map_entity) {
    const std::string& name = map_entity.classname;
    return role_of(name) != Role::obstacle || is_spawn(map_entity) || name.starts_with("light") ||
           name.starts_with("info_") || name == "func_wall" || name == "func_static" ||
           name == "target_position" || name == "misc_teleporter_dest";
}

void add_static(LevelBuilder& builder, const EntityKeys& keys, Role role) {
    Shape shape = builder.shape(keys, role);
    if (keys.map_entity().model &&
        builder.map_entities().named(keys.text("targetname")).is_killed) {
        builder.add(keys, Wall{});
        builder.give_body(std::move(shape), Accent::none);
    } else {
        add_currents(builder, keys, shape);
        builder.merge(std::move(shape));
    }
}

void add_inert(LevelBuilder& builder, const EntityKeys& keys) {
    builder.show(builder.shape(keys, Role::volume));
    builder.count_as_not_run(keys);
}

void add_entity(LevelBuilder& builder, const MapEntity& map_entity) {
    const EntityKeys keys = builder.map_entities().keys_of(map_entity);
    if (&map_entity == builder.map_entities().in_play().front()) {
        add_static(builder, keys, Role::world);
    } else if (ignores_players(keys)) {
        add_inert(builder, keys);
    } else if (const EntityClass* row = class_of(map_entity.classname);
               row != nullptr && (keys.in(src) || row->games != std::vector{src})) {
        const bool is_native =
            row->games.empty() ||
            std::ranges::any_of(row->games, [&keys](Dialect game) { return keys.in(game); });
        row->add(builder,
                 {map_entity, is_native ? keys.game() : row->games.front(), builder.level()});
    } else {
        add_static(builder, keys, role_of(map_entity.classname));
        if (!is_fully_supported(map_entity)) {
            builder.count_as_not_run(keys);
        }
    }
}

}  // namespace strafelab
