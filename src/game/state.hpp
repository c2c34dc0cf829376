#pragma once

#include "map/scene.hpp"

#include <strafelab/movement.hpp>
#include <strafelab/view.hpp>

#include <array>
#include <optional>
#include <vector>

namespace strafelab {

/// What the player does during one tick.
struct Input {
    Command command;
    bool fire = false;
};

struct Rocket {
    glm::vec3 position{0.0F};
    glm::vec3 direction{0.0F};
    float life = 0.0F;  ///< Seconds left; 0 for an unused one.
};

struct TriggerState {
    bool waiting = false;  ///< The player arrived inside it, and has not left.
    bool spent = false;
    float awake = 0.0F;  ///< Seconds for which a dormant one still works.
};

/// Seconds left of what each game's teleporter does to an arriving player.
struct Arrival {
    float no_backing = 0.0F;
    float held = 0.0F;
    float knocked_back = 0.0F;
};

struct Course {
    enum class Phase { idle, ready, running, finished };

    Phase phase = Phase::idle;
    int checkpoint = 0;  ///< How many have been passed.
    double time = 0.0;   ///< Seconds since the start was left.
};

/// All of a play-through that changes. Saving, rewinding and predicting are copies of it.
struct GameState {
    Player player;
    View view;
    int spawn = 0;  ///< Which of the level's spawn points is in use.
    bool noclip = false;
    Arrival arrival;
    Course course;
    float reload = 0.0F;
    std::array<Rocket, 16> rockets{};
    std::vector<MoverState> movers;
    std::vector<TriggerState> triggers;
};

/// What happened during one tick, or because of an action.
struct Happenings {
    Events moves;
    std::optional<float> placed_facing;  ///< The player was put somewhere else, facing this yaw.
    std::optional<glm::vec3> burst;
    bool teleported = false;
    bool pushed = false;
    bool fired = false;
    bool course_began = false;
    bool passed_checkpoint = false;
    bool course_finished = false;
};

}  // namespace strafelab
