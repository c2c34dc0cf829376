#include "collision/brush.hpp"
#include "game/entities/effect.hpp"
#include "movement/rules/stance.hpp"

namespace strafelab {
namespace {

/// Where it leads is in `Entity::teleport`. A dormant one works until the time in its `since`.
struct Teleporter final : Effect {
    /// The arriving player's speed, in the direction that the destination faces.
    float speed = 0.0F;
    Arrival arrival{};
    bool keeps_velocity = false;
    bool keeps_view = false;
    bool turns_velocity = false;  ///< The horizontal speed that it keeps goes the way it faces.
    bool fires = false;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.relocates = true, .moves_player = true};
    }

    void use(const EntityRef& self, const Use& /*use*/) const override {
        constexpr double enabled_seconds = 0.2;
        const Teleport& teleport = *self.entity.teleport;
        if (self.entity.zone == 0) {
            apply(self);
        } else if (teleport.is_dormant) {
            self.state.since = self.now() + enabled_seconds;
            for (const EntityId id : self.group(teleport.passengers)) {
                EntityState& monster = self.context.state.entities[id];
                monster.from = monster.to = teleport.destination.origin;
            }
        }
    }

    /// A player who arrives inside it must leave before it takes them.
    void player_placed(const EntityRef& self) const override {
        if (!self.entity.teleport->is_dormant) {
            self.state.touched = self.now();
        }
    }

    [[nodiscard]] bool takes_player(const EntityRef& self) const override {
        if (self.state.touched == self.context.before) {
            self.state.touched = self.now();  // The player arrived inside it, and has not left.
            return false;
        }
        return !self.entity.teleport->is_dormant || self.context.before < self.state.since;
    }

    void apply(const EntityRef& self) const override {
        const Teleport& teleport = *self.entity.teleport;
        TickContext& context = self.context;
        const Player before = context.player;
        Spot spot = teleport.destination;
        spot.origin = teleport.shift ? before.origin + *teleport.shift : spot.origin;
        place_player(context, spot);
        context.events.kept_view = keeps_view || teleport.shift.has_value();
        context.events.teleported = true;
        context.actor.arrival = arrival;
        if (turns_velocity) {
            context.player.velocity =
                horizontal_length(before.velocity) * yaw_axes(spot.yaw).forward +
                before.velocity.z * upward;
        } else if (keeps_velocity) {
            context.player.velocity = before.velocity;
        } else if (speed != 0.0F) {
            context.player.velocity = speed * yaw_axes(spot.yaw).forward;
        }
        if (arrival.no_backing > 0.0F && context.settings.model == Model::quakeworld &&
            context.settings.variants.teleport_pause) {
            // The game keeps both in one timer, so this lasts until the player begins to fall.
            context.player.memory.game = detail::QuakeWorldMemory{arrival.no_backing};
        }
        if (fires) {
            self.fire();
        }
    }
};

/// Source's `AddOutput origin`.
struct PlayerMove final : Effect {
    glm::vec3 origin{0.0F};

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves_player = true};
    }

    void apply(const EntityRef& self) const override { move_keeping_speed(self.context, origin); }
};

Teleporter teleporter_of(const EntityKeys& keys, Dialect game) {
    Teleporter teleporter;
    if (game == Dialect::quake) {
        teleporter.speed = 300.0F;
        teleporter.arrival.no_backing = 0.7F;
        teleporter.fires = true;
    } else if (game == Dialect::quake2) {
        teleporter.arrival.held = 0.16F;
    } else if (game == Dialect::quake3) {
        teleporter.speed = 400.0F;
        teleporter.arrival.knocked_back = 0.16F;
    }
    // Half-Life's flags are those of Counter-Strike's servers.
    const bool is_half_life = game == Dialect::half_life;
    teleporter.keeps_velocity = game == Dialect::source || (is_half_life && keys.flag(512));
    teleporter.turns_velocity = is_half_life && keys.flag(512) && keys.flag(1024);
    teleporter.keeps_view =
        game == Dialect::source ? keys.flag(32) : is_half_life && keys.flag(256);
    return teleporter;
}

/// None if the destination is missing, or the teleporter is not for players.
std::optional<Teleport> teleport_of(LevelBuilder& builder, const EntityKeys& keys, Dialect game) {
    const MapEntity* destination = builder.destination(keys);
    if (destination == nullptr ||
        (game != Dialect::source && game == keys.game() &&
         keys.flag(keys.by_game(0U, 0U, 1U, 2U)) && !is_target_class(keys))) {
        return std::nullopt;
    }
    // Each game sets the player down a little above the destination.
    const EntityKeys there = builder.map_entities().keys_of(*destination);
    const float in_quake = there.classname() == "info_teleport_destination" ? 27.0F : 1.0F;
    const std::array lift_by_game{in_quake, 10.0F, 1.0F, origin_height + 1.0F, origin_height};
    Teleport teleport{
        .destination = {there.origin() + lift_by_game[static_cast<std::size_t>(game)] * upward,
                        there.angles().y},
        .is_dormant = game == Dialect::quake && keys.is_named()};
    const MapEntity* landmark = builder.map_entities().named(keys.text("landmark")).first_point;
    if (game == Dialect::source && landmark != nullptr) {
        teleport.shift = there.origin() - builder.map_entities().keys_of(*landmark).origin();
    }
    return teleport;
}

}  // namespace

void add_move_part(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 feet) {
    PlayerMove move;
    move.origin = feet + origin_height * upward;
    builder.add_part(keys, move);
}

void add_teleporter(LevelBuilder& builder, const EntityKeys& keys) {
    const MapEntities::Named& own = builder.map_entities().named(keys.text("targetname"));
    if (is_target_class(keys) && keys.text("target").empty() && own.is_destination &&
        !own.is_fired) {
        return;  // It only marks the place.
    }
    // Quake II's teleporter is a point; its pad is a box of this size.
    const bool is_point = keys.classname() == "misc_teleporter";
    const Box pad = moved({{-8, -8, 8}, {8, 8, 24}}, is_point ? keys.origin() : zero_vector);
    Shape shape{.bounds = pad};
    if (is_point) {
        shape.solids.push_back({solid_box(pad)});
    } else {
        shape = builder.shape(keys, Role::volume);
    }
    const Dialect game = is_point ? Dialect::quake2 : keys.game();
    const std::optional<Teleport> teleport = !shape.solids.empty() || is_target_class(keys)
                                                 ? teleport_of(builder, keys, game)
                                                 : std::nullopt;
    if (Entity* entity =
            add_effect(builder, keys, std::move(shape),
                       teleport ? std::optional{teleporter_of(keys, game)} : std::nullopt)) {
        entity->teleport = teleport;
    }
}

}  // namespace strafelab
