#include "collision/free_spot.hpp"
#include "movement/rules/tick.hpp"

#include <strafelab/movement.hpp>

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

float height_of(const Settings::Body& body, bool crouched) {
    return crouched ? std::min(body.crouch_height, body.height) : body.height;
}

glm::vec3 freed(const Collider& collider, glm::vec3 origin, const Box& box) {
    return nearest_free_spot(collider, origin, box, long_reach).value_or(origin);
}

/// Hands a moving player over to another model or box.
void switch_rules(Player& player, const Settings& settings, const Collider& collider) {
    if (player.memory.model != settings.model) {
        // One game's timers mean nothing to another.
        player.memory = {.jump_armed = player.memory.jump_armed,
                         .liquid = player.memory.liquid,
                         .last_free = player.origin};
    }
    player.memory.ground_test = {};
    const ModelRules& rules = rules_of(settings.model);
    player.crouched = player.crouched && rules.crouches;
    const Box box = player_box(settings, player.crouched);
    const bool needs_grid = settings.model == Model::quake2;
    if (needs_grid || is_in_solid(collider, player.origin, box, rules.margin)) {
        player.origin = freed(collider, player.origin, box);
    }
}

/// Looks up the brushes that the tick is likely to meet: along the velocity, with room to be
/// steered, to test the ground and to take a step.
void look_around(Vicinity& around, const World& world, const Tick& tick) {
    const Float4 here{tick.player.origin};
    const Float4 there =
        here + Float4{tick.player.velocity} * Float4{1.0F / tick.settings.tick_rate};
    const Float4 above{glm::vec3{1.5F, 1.5F, tick.settings.ground.step_height + 1.5F}};
    around.gather(world, tick.player.memory.nearby,
                  lesser(here, there) + tick.box_min - Float4{1.5F},
                  greater(here, there) + tick.box_max + above, there - here);
}

Events play(Player& player, const Command& command, const Settings& settings,
            const Collider& collider, const World* world) {
    detail::MoveMemory& memory = player.memory;
    const bool first = memory.box_width == 0.0F;
    if (first) {
        memory.last_free = player.origin;
    } else if (memory.model != settings.model || memory.box_width != settings.body.width ||
               memory.box_height != height_of(settings.body, player.crouched)) {
        switch_rules(player, settings, collider);
    }

    const ModelRules& rules = rules_of(settings.model);
    const bool was_on_ground = player.on_ground;
    const bool was_wet = player.water_level > 0;
    const float fall_speed = -player.velocity.z;
    const Box box = player_box(settings, player.crouched);
    Events events;
    Vicinity around{collider, rules.margin};
    Tick tick{.player = player,
              .command = command,
              .settings = settings,
              .collider = collider,
              .around = around,
              .events = events,
              .dt = tick_length(settings),
              .box_min = Float4{box.min},
              .box_max = Float4{box.max},
              .carried = player.velocity,
              .last_floor = memory.floor,
              .first = first};
    if (world != nullptr) {
        look_around(around, *world, tick);
    }
    memory.floor = zero_vector;
    memory.jump_armed = memory.jump_armed || settings.jump.autohop;
    rules.play(tick);

    memory.jump_held = command.jump;
    memory.model = settings.model;
    memory.box_width = settings.body.width;
    memory.box_height = height_of(settings.body, player.crouched);
    if (!was_on_ground && player.on_ground) {
        events.landed = true;
        events.landing_speed = std::max(0.0F, fall_speed);
    }
    events.entered_water = !was_wet && player.water_level > 0;
    events.left_water = was_wet && player.water_level == 0;
    return events;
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
    const float half = settings.body.width * 0.5F;
    return {{-half, -half, -origin_height},
            {half, half, height_of(settings.body, crouched) - origin_height}};
}

Player player_at(glm::vec3 origin, const Settings& settings, const Collider& collider) {
    const Box box = player_box(settings, false);
    const Margin margin = margin_of(settings.model);
    if (is_in_solid(collider, origin, box, margin)) {
        // The search takes strides, so come back as near as every game's margin allows.
        const glm::vec3 spot = freed(collider, origin, box);
        const Hit back = collider.sweep({spot, origin, box, Blockers::all, Margin::quake3});
        origin = back.fraction < 1.0F ? back.end : spot;
    }
    // Starts are often lifted a unit off the floor, and that fall would overbounce for seconds.
    if (settings.model == Model::quake3) {
        const Hit floor =
            collider.sweep({origin, origin - 2.0F * upward, box, Blockers::all, margin});
        origin = is_floor(floor.normal) ? floor.end : origin;
    }
    return {.origin = origin};
}

Events step(Player& player, const Command& command, const Settings& settings,
            const Collider& collider) {
    return play(player, command, settings, collider, nullptr);
}

Events step(Player& player, const Command& command, const Settings& settings, const World& world) {
    return play(player, command, settings, world, &world);
}

}  // namespace strafelab
