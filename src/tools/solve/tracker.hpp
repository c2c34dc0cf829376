#pragma once

#include "tools/solve/bot.hpp"
#include "tools/solve/nav_graph.hpp"

namespace strafelab {

/// Follows a bot from place to place, and notes what a nav graph lacks. Its arguments must outlive
/// it.
class Tracker {
public:
    Tracker(const Level& level, const MapLogic& logic, const NavGraph& graph, Bot& bot,
            Discoveries& discoveries)
        : level_(level), logic_(logic), graph_(graph), bot_(bot), discoveries_(discoveries) {}

    /// Call it after each tick. Returns whether the bot has entered a place, or landed.
    bool follow();

    /// The obstacles whose state could have changed the last tick.
    [[nodiscard]] std::span<const EntityId> obstacles_here() const { return obstacles_; }

private:
    void look_around();
    void meet(EntityId id, const Box& player);
    void meet_gate(EntityId id);
    void note(PlaceKey from, PlaceKey to, int ticks);
    void leave_gates();
    [[nodiscard]] bool has_gone_through(EntityId gate, glm::vec3 from) const;

    const Level& level_;
    const MapLogic& logic_;
    const NavGraph& graph_;
    Bot& bot_;
    Discoveries& discoveries_;
    /// Since the last place. A bot that starts in the air may have done anything before.
    LinkInfo means_{.gate = bot_.approach.gates.empty() ? no_entity : bot_.approach.gates.back(),
                    .is_conditional = !bot_.is_held_up() || !bot_.approach.gates.empty(),
                    .is_walk = bot_.is_held_up()};
    glm::vec3 last_origin_ = bot_.player().origin;
    FixedList<EntityId, 16> obstacles_;
    bool is_among_gates_ = false;
    std::vector<Foothold> run_up_;  ///< The last few places, if they were run through.
};

}  // namespace strafelab
