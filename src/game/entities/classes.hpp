#pragma once

// The table of entity classes. Each kind of entity is one file in this folder, which holds its
// `Behaviour` and an `add_` function that spawns it from a map's keys. To add a kind, write that
// file, and declare its function and give it a row here.

#include "game/steps.hpp"
#include "level/builder.hpp"
#include "level/zone_entities.hpp"

namespace strafelab {

using AddEntity = void(LevelBuilder& builder, const EntityKeys& keys);
AddEntity add_bobbing, add_breakable, add_brush, add_button, add_button_target, add_conveyor,
    add_counter, add_course_mark, add_door, add_elevator, add_filter, add_friction, add_gravity,
    add_hurt, add_inert, add_ladder, add_monster, add_multi_manager, add_multisource,
    add_path_corner, add_pendulum, add_pickup, add_plat, add_push, add_pushable, add_relay,
    add_rotating, add_secret_door, add_sign, add_speed_change, add_suit, add_teleporter, add_timer,
    add_train, add_trigger, add_velocity_pad, add_wall, add_giver, add_item, add_linear_mover,
    add_player_reset, add_speed_mod, add_spawn_point;

struct EntityClass {
    std::string_view names;  ///< Separated by spaces. A name that ends in `*` is a prefix.
    AddEntity* add;          ///< Null for a class that is ignored silently.
    /// The games that have this class; empty for all. In another game's map it follows the first
    /// game's rules, except that Source's classes work only in Source maps.
    std::vector<Dialect> games{};
};

/// The first row that fits counts.
inline const std::vector<EntityClass>& entity_classes() {
    constexpr Dialect q1 = Dialect::quake;
    constexpr Dialect q2 = Dialect::quake2;
    constexpr Dialect q3 = Dialect::quake3;
    constexpr Dialect hl = Dialect::half_life;
    constexpr Dialect src = Dialect::source;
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
        {"filter_activator_name filter_activator_class filter_multi", add_filter, {src}},
        {"func_movelinear", add_linear_mover, {src}},
        {"player_speedmod", add_speed_mod, {src}},
        {"func_brush", add_brush, {src}},
        {"multi_manager", add_multi_manager, {hl}},
        {"multisource", add_multisource, {hl}},
        {"item_artifact_envirosuit", add_suit},
        {"item_* weapon_* ammo_* key_*", add_item},
        {"target_give", add_giver, {q3}},
        {"target_init target_remove_powerups", add_player_reset, {q3}},
        {"monster_*", add_monster},
        {"func_door", add_door},
        {"func_door_rotating func_water", add_door, {q2, hl}},
        {"func_button", add_button},
        {"func_rot_button", add_button, {hl}},
        {"button_target", add_button_target, {hl}},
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
        {"func_pushable", add_pushable},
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
         "target_starttimer target_checkpoint target_stoptimer trigger_momentum_timer_start "
         "trigger_momentum_timer_stage trigger_momentum_timer_stop",
         add_course_mark},
        {timer_zone_class, nullptr},  // `add_timer_zones` adds these.
        {"info_sign", add_sign},
        {"func_episodegate", nullptr},
        {"trigger* func_areaportal func_areaportalwindow func_killbox func_monsterclip "
         "func_mortar_field func_tankcontrols func_traincontrols env_bubbles game_zone_player "
         "func_buyzone func_bomb_target func_hostage_rescue func_vip_safetyzone func_escapezone "
         "func_clip_vphysics func_occluder func_viscluster func_dustmotes func_dustcloud "
         "func_smokevolume func_precipitation",
         add_inert},
    };
    return all;
}

// These tie entities together once all exist. `add_entities` runs them in this order.
void add_timer_zones(LevelBuilder& builder);
void link_doors(LevelBuilder& builder);
void link_trains(LevelBuilder& builder);
void link_masters(LevelBuilder& builder);
void add_locks(LevelBuilder& builder);
void link_outputs(LevelBuilder& builder);
void link_filters(LevelBuilder& builder);
void add_named_zones(LevelBuilder& builder);
void drop_pickups(LevelBuilder& builder);
void drop_items(LevelBuilder& builder);
void place_monsters(LevelBuilder& builder);
void face_ladders(LevelBuilder& builder);
void build_course(LevelBuilder& builder);

// Helpers that one kind of entity offers to the others.

/// Adds what is solid or drawn, and does nothing but vanish if something kills it.
void add_static(LevelBuilder& builder, const EntityKeys& keys, Role role);
/// Adds an entity for each brush of a shape that has a current, and removes the solid ones from the
/// shape.
void add_currents(LevelBuilder& builder, const EntityKeys& keys, Shape& shape);
/// Adds a part that fires whenever it is used.
Entity& add_relay_part(LevelBuilder& builder, const EntityKeys& keys);
/// Adds a wind that blows in the entity's brushes. Null if it has none.
Entity* add_wind(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 velocity);
/// What a gate of a timer's course is made from.
struct GateSource {
    std::optional<Box> room{};     ///< Where a restart may put the player. A button has none.
    EntityId trigger = no_entity;  ///< The gate works only while this one does.
};
/// Adds a part that marks the course with these brushes as its zone.
void add_course_part(LevelBuilder& builder, const EntityKeys& keys, const CourseMark& mark,
                     const GateSource& source, std::vector<Brush> brushes);
/// A player resumes at a destination or spawn point in the mark's zone, or else on its floor.
void set_resume_spot(CourseMark& mark, const Box& zone, LevelBuilder& builder,
                     const Collider& scene);
[[nodiscard]] Accent accent_of(CourseMark::Role role);
// These add a part that acts on the player when it is used.
void add_boost_part(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 velocity);
void add_gravity_part(LevelBuilder& builder, const EntityKeys& keys, float factor);
void add_move_part(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 feet);
void add_rename_part(LevelBuilder& builder, const EntityKeys& keys, bool is_class,
                     std::string_view name);

[[nodiscard]] inline bool is_key_class(std::string_view classname) {
    return classname == "item_key1" || classname == "item_key2" || classname.starts_with("key_");
}

inline void give_keys(const EntityRef& self) {
    if (self.entity.gives_keys != 0) {
        self.context.actor.keys |= self.entity.gives_keys;
        self.tell(Message::Kind::got_key, self.entity.gives_keys);
    }
}

/// Takes the keys that the entity needs. If the player lacks one, it says so and returns false.
[[nodiscard]] inline bool take_keys(const EntityRef& self) {
    KeySet& held = self.context.actor.keys;
    const KeySet needed = self.entity.needs_keys;
    if ((held & needed) != needed) {
        self.tell(Message::Kind::needs_key, needed);
        return false;
    }
    held &= ~needed;
    return true;
}

/// Half-Life's `triggerstate`.
[[nodiscard]] inline Switching switching_of(const EntityKeys& keys) {
    const float state = keys.in(Dialect::half_life) ? keys.number("triggerstate", 2.0F) : 2.0F;
    return state == 0.0F ? Switching::off : (state == 1.0F ? Switching::on : Switching::toggle);
}

}  // namespace strafelab
