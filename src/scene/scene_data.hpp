#pragma once

// The public `Scene` is a `Level`, a `WorldState` and some `Participant`s, which `play_shared_tick`
// steps. A scene that is made from a `World` has a level with no entities. scene.cpp checks the
// user's calls and makes the changes, queries.cpp answers questions, events.cpp works out what the
// triggers report, and save.cpp has the state as bytes and as a hash.

#include "game/shared_tick.hpp"

#include <strafelab/scene.hpp>

#include <memory>
#include <vector>

namespace strafelab {

struct TriggerEvent {
    BodyId body = 0;
    BodyId trigger = 0;
    bool entered = false;
};

/// A body as the triggers last saw it.
struct ReportedBody {
    Box bounds = no_box();  ///< Empty if it was not there.
    bool is_trigger = false;
};

/// All of a scene that a copy takes.
struct SceneState {
    std::shared_ptr<const Level> level;
    Settings settings;
    std::uint64_t settings_hash = 0;
    WorldState world;
    std::vector<Participant> players;    ///< In the order of their slots.
    std::vector<ReportedBody> reported;  ///< One for each slot.
    std::size_t trigger_count = 0;       ///< With those whose removal is not reported yet.
    ReservedVector<EntityRequest> requests;
    EntityLog log;
    bool backwards = false;

    ReservedVector<TriggerEvent> trigger_events;  ///< Of the last tick.
};

struct detail::SceneData : SceneState {
    SceneData(std::shared_ptr<const Level> its_level, const Settings& its_settings);
    SceneData(const SceneData& other);
    SceneData& operator=(const SceneData& other);

    [[nodiscard]] static Scene scene_of(Level level, const Settings& settings);

    /// Gives every list the room that a tick needs, after bodies have been added.
    void make_room();

    /// Empties the caches, which may point into a shape that is gone.
    void forget_shapes();

    /// The slot of a body on one of these layers. Throws `Error`, which calls it `kind`, if there
    /// is none.
    [[nodiscard]] Slot require(BodyId body, Layers layers, const char* kind) const;
    [[nodiscard]] const Participant& participant(BodyId player) const;
    [[nodiscard]] Participant& participant(BodyId player);

    /// What stops a body on these layers. `self` may be `no_slot`.
    [[nodiscard]] GameScene collision(Slot self, Layers solid) const;

    // Any state of the same level may use these.
    std::vector<SceneCache> player_caches;
    mutable SceneCache cache;
};

constexpr Layers player_layers = layer::player | layer::ghost;

/// Units/s at which a mover crosses the world in any one tick.
constexpr float fastest_mover = 1e9F;

/// In queries.cpp. The level's entities that have that `targetname`; 0 if there are none.
[[nodiscard]] GroupId group_named(const Level& level, std::string_view name);

// In checks.cpp. Each throws `Error`, which names `what`, for a value that a scene cannot take.
void check_number(float value, float low, float high, const char* what);
void check_vector(glm::vec3 vector, float limit, const char* what);
void check_place(glm::vec3 place, const char* what);
void check_box(const Box& box, float least_size, const char* what);
void check_placement(const Placement& placement);
void check_command(const Command& command);
void check_crate(const CrateOptions& options);

/// Also returns a hash of them.
std::uint64_t check_settings(Settings settings);

/// In events.cpp. Fills `trigger_events` for what has changed since the last call.
void report_triggers(SceneState& state);

/// Whether two boxes overlap by more than a touch. One may be flat.
[[nodiscard]] inline bool intersect(const Box& a, const Box& b) {
    return glm::all(glm::lessThan(a.min, b.max)) && glm::all(glm::lessThan(b.min, a.max));
}

}  // namespace strafelab
