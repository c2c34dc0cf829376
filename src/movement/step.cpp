#include <strafelab/movement.hpp>

#include "collision/free_spot.hpp"
#include "movement/tick.hpp"

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

struct ModelRules {
    void (*play)(Tick&);
    Margin margin;
    bool whole_milliseconds;
    bool crouches;
};

const ModelRules& rules_of(Model model) {
    static constexpr std::array<ModelRules, 6> models{{
        {play_standard, Margin::standard, false, true},
        {play_quake, Margin::quake, false, false},
        {play_quakeworld, Margin::quake, true, false},
        {play_quake2, Margin::quake2, true, true},
        {play_quake3, Margin::quake3, true, true},
        {play_doom, Margin::standard, false, false},
    }};
    return models[static_cast<std::size_t>(model)];
}

/// Hands a moving player over to another model or box.
void switch_rules(Player& player, const Settings& settings, const Collider& collider) {
    if (player.memory.model != settings.model) {
        // One game's timers mean nothing to another.
        player.memory = {.jump_armed = player.memory.jump_armed,
                         .liquid = player.memory.liquid,
                         .last_free = player.origin};
    }
    const ModelRules& rules = rules_of(settings.model);
    player.crouched = player.crouched && rules.crouches;
    const Box box = player_box(settings, player.crouched);
    const bool needs_grid = settings.model == Model::quake2;
    if (needs_grid ||
        collider.sweep({player.origin, player.origin, box, Blockers::all, rules.margin})
            .starts_solid) {
        constexpr float reach = 2048.0F;  // Enough to get out of a long crawlway.
        player.origin =
            nearest_free_spot(collider, player.origin, box, reach).value_or(player.origin);
    }
}

}  // namespace

Margin margin_of(Model model) {
    return rules_of(model).margin;
}

float tick_length(const Settings& settings) {
    return rules_of(settings.model).whole_milliseconds
               ? static_cast<float>(tick_milliseconds(settings)) / 1000.0F
               : 1.0F / settings.tick_rate;
}

Box player_box(const Settings& settings, bool crouched) {
    const Settings::Body& body = settings.body;
    const float half = body.width * 0.5F;
    const float height = crouched ? std::min(body.crouch_height, body.height) : body.height;
    return {{-half, -half, -origin_height}, {half, half, height - origin_height}};
}

Events step(Player& player, const Command& command, const Settings& settings,
            const Collider& collider) {
    detail::MoveMemory& memory = player.memory;
    const bool first = memory.box_width == 0.0F;
    if (first) {
        memory.last_free = player.origin;
    } else if (memory.model != settings.model || memory.box_width != settings.body.width ||
               memory.box_height != player_box(settings, player.crouched).max.z + origin_height) {
        switch_rules(player, settings, collider);
    }

    const ModelRules& rules = rules_of(settings.model);
    const bool was_on_ground = player.on_ground;
    const bool was_wet = player.water_level > 0;
    const float fall_speed = std::max(0.0F, -player.velocity.z);
    Events events;
    Tick tick{.player = player,
              .command = command,
              .settings = settings,
              .collider = collider,
              .events = events,
              .margin = rules.margin,
              .dt = tick_length(settings),
              .box = player_box(settings, player.crouched),
              .carried = player.velocity,
              .last_floor = memory.floor,
              .first = first};
    memory.floor = zero_vector;
    memory.jump_armed = memory.jump_armed || settings.jump.autohop;
    rules.play(tick);

    memory.jump_held = command.jump;
    memory.model = settings.model;
    memory.box_width = settings.body.width;
    memory.box_height = tick.box.max.z + origin_height;
    events.landed = !was_on_ground && player.on_ground;
    events.landing_speed = events.landed ? fall_speed : 0.0F;
    events.entered_water = !was_wet && player.water_level > 0;
    events.left_water = was_wet && player.water_level == 0;
    return events;
}

}  // namespace strafelab
