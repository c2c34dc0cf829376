#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace strafelab {

struct Command;
struct Entity;
struct EntityRef;
struct EntityState;
struct Level;
struct Use;
struct VolumeEffects;

/// A list of entities in file order, usually all those with one name. Group 0 is empty.
using GroupId = std::uint32_t;

/// What the rest of the program needs to know about an entity, so that nobody asks for its kind.
struct EntityTraits {
    bool moves = false;            ///< Its body can change its place.
    bool absent_when_off = false;  ///< Its body is not there while the entity is off.
    bool is_ladder = false;        ///< Its body is solid only in a model whose ladders are.
    bool relocates = false;        ///< Touching it ends the player's move, and puts them elsewhere.
    bool moves_player = false;     ///< It changes the player's place, velocity or gravity.

    // For the map's checks and the solver.
    bool is_door = false;  ///< It opens and shuts: a door, a button or a plat.
    bool is_button = false;
    bool is_exit = false;
    bool is_trigger = false;  ///< It fires when the player touches its zone, or shoots it.
    bool is_gate = false;     ///< Its body does not change until another entity uses it.
    bool needs_no_use =
        false;  ///< It acts by itself, even with no zone to touch and nothing to shoot.
    bool fires_once = false;
    bool has_progress = true;  ///< The solver tracks its `Behaviour::progress`.
    int uses_needed = 1;       ///< Before it fires.
};

/// What one kind of entity does. The kinds are in src/game/entities, a file each. A behaviour never
/// changes once the level is built: what happens in a game is kept in the entity's `EntityState`.
/// An entity ignores any event that its kind does not override.
class Behaviour {
public:
    /// Adds the Source outputs for these space-separated events, and returns their group.
    using AddOutputs = std::function<GroupId(std::string_view events)>;

    virtual ~Behaviour() = default;

    // While the level is built.
    [[nodiscard]] virtual EntityTraits traits(const Entity& /*entity*/) const { return {}; }
    virtual void connect_outputs(Entity& /*entity*/, const AddOutputs& /*add*/) {}

    // Events.
    /// The level starts, or is reset.
    virtual void start(const EntityRef& /*self*/) const {}
    /// Another entity has fired at it.
    virtual void use(const EntityRef& /*self*/, const Use& /*use*/) const {}
    /// A Source input such as `Open`. Returns false to be enabled or disabled in the usual way.
    virtual bool input(const EntityRef& /*self*/, const Use& /*use*/) const { return false; }
    /// The time that it asked for with `think_at` has come, `late` seconds ago.
    virtual void think(const EntityRef& /*self*/, double /*late*/) const {}
    /// The player is in its zone.
    virtual void touch(const EntityRef& /*self*/, const Command& /*command*/) const {}
    /// The player has run into its body, or stands on it.
    virtual void contact(const EntityRef& /*self*/) const {}
    virtual void shot(const EntityRef& /*self*/) const {}
    /// Its move was held back, because the player is in the way.
    virtual void blocked(const EntityRef& /*self*/) const {}
    /// A button that targets it has come back out.
    virtual void button_returned(const EntityRef& /*self*/, const Use& /*button*/) const {}
    /// The player has been put in its zone, by a teleporter or a respawn.
    virtual void player_placed(const EntityRef& /*self*/) const {}
    /// The player is about to respawn, and it has a think pending. Returns whether it acted.
    virtual bool before_respawn(const EntityRef& /*self*/) const { return false; }

    // What it does to this tick's movement, if the player is near its zone or stands on its body.
    virtual void apply_volume(const EntityRef& /*self*/, VolumeEffects& /*effects*/) const {}
    virtual void apply_floor(const EntityRef& /*self*/, VolumeEffects& /*effects*/) const {}

    // Questions.
    /// For one that `relocates` and is touched: whether it takes the player.
    [[nodiscard]] virtual bool takes_player(const EntityRef& /*self*/) const { return true; }
    /// As another entity's master: whether it lets that one work.
    [[nodiscard]] virtual bool is_open(const EntityState& /*state*/) const { return true; }
    /// For the solver: how much has been done to it permanently, other than switching or removing
    /// it.
    [[nodiscard]] virtual std::uint32_t progress(const Entity& /*entity*/,
                                                 const EntityState& /*state*/) const {
        return 0;
    }
    /// For the solver: whether a trigger is still waiting after it fired.
    [[nodiscard]] virtual bool is_waiting(const EntityState& /*state*/, double /*now*/) const {
        return false;
    }

    /// Repairs what only this kind knows the meaning of, in a state that came from a file.
    virtual void sanitize(EntityState& /*state*/, const Level& /*level*/) const {}
};

}  // namespace strafelab
