#pragma once

#include "game/state.hpp"

#include <strafelab/movement.hpp>

#include <optional>
#include <string>

namespace strafelab {

/// What the player does during one tick.
struct Input {
    Command command;
    bool fire = false;
    Weapon weapon = Weapon::none;  ///< The one to change to, if any.
};

/// Something that a map tells the player.
struct Message {
    enum class Kind : std::uint8_t {
        own,
        hint,
        uses_left,
        needs_key,
        got_key,
        exit,
        missed_checkpoint,
        died,
        got_item
    };

    Kind kind = Kind::own;
    EntityId from = no_entity;
    std::uint32_t number = 0;  ///< By kind: the uses left, the keys, the checkpoint, or
                               ///< the `Contents` that killed.
};

/// What happened during one tick, or because of an action.
struct GameEvents {
    Events moves;
    /// The player was teleported or respawned, and faces this yaw.
    std::optional<float> placed_facing;
    float turned = 0.0F;  ///< Degrees of yaw by which the floor turned the player.
    std::optional<glm::vec3> burst;
    std::optional<Message> message;  ///< The last, if there were several.
    /// The entity at which a loop or a flood of firings was stopped.
    EntityId cut_at = no_entity;
    EntityId acted = no_entity;   ///< The last pad, teleporter or the like to act on the player.
    bool entities_acted = false;  ///< If not, no entity has been touched or used, or has thought.
    bool fell_out = false;        ///< The player fell out of the level, and was brought back.
    bool teleported = false;
    bool kept_view = false;  ///< The player was teleported, but keeps their view.
    bool pushed = false;
    bool blown = false;           ///< A blast has moved the player.
    bool used_launcher = false;   ///< That blast was of the lab's own launcher.
    bool is_small_burst = false;  ///< `burst` is of a plasma shot.
    bool fired = false;
    bool pressed_button = false;
    bool course_began = false;
    bool passed_checkpoint = false;
    bool course_finished = false;
};

/// Such as "the silver key and the gold key".
[[nodiscard]] std::string key_names(KeySet keys, const Level& level);

[[nodiscard]] std::string text_of(const Message& message, const Level& level);

/// The notice for `Events::displaced`.
[[nodiscard]] std::string displacement_notice(glm::vec3 displaced);

/// The warning for `GameEvents::cut_at`, with the map's file and line.
[[nodiscard]] std::string cut_warning(EntityId cut_at, const Level& level);

}  // namespace strafelab
