#pragma once

#include "collision/grid.hpp"
#include "tools/solve/map_logic.hpp"
#include "tools/solve/problem.hpp"

#include <string_view>

namespace strafelab {

/// Where a route is to end: at any of some landmarks, or with the course's clock stopped.
struct RouteGoal {
    std::vector<Landmark> marks;
    bool is_finish = false;
    int track = 0;  ///< Whose finish: 0 for the main course, or a bonus.
};

[[nodiscard]] RouteGoal goal_at(glm::vec3 origin);

/// Every item, spawn point, button, exit and finish.
[[nodiscard]] RouteGoal usual_targets(const Level& level);

/// Whether the level is over once it is reached.
[[nodiscard]] inline bool is_end(const Landmark& mark) {
    return mark.kind == Landmark::Kind::exit || mark.kind == Landmark::Kind::finish;
}

/// The landmark that stands for an entity, or one made up of what the entity knows.
[[nodiscard]] Landmark landmark_of(EntityId id, const Level& level);

/// Bans all the entities of a name or class. Throws `Error` if there are none.
void add_ban(Restrictions& restrictions, std::string_view name, const Level& level);

/// Three numbers separated by commas.
[[nodiscard]] std::optional<glm::vec3> parse_point(std::string_view text);

/// A point, `exit`, `finish`, or an entity's name or class. Throws `Error`.
[[nodiscard]] RouteGoal parse_route_goal(std::string_view text, const Level& level);

/// Tells which landmarks a player has reached. A course's finish counts as one more landmark, after
/// the last.
class GoalTester {
public:
    GoalTester(RouteGoal goal, const Settings& settings);

    [[nodiscard]] const RouteGoal& goal() const { return goal_; }
    [[nodiscard]] std::size_t size() const {
        return goal_.marks.size() + (goal_.is_finish ? 1 : 0);
    }

    /// Calls `visit(index)` at least once for each that counts as reached in this state.
    template <class Visit>
    void for_each_reached(const GameState& state, Visit visit) const {
        const Box box = moved(boxes_[state.player.crouched ? 1 : 0], state.player.origin);
        spaces_.for_each_overlap(Float4{box.min}, Float4{box.max}, [&](std::uint32_t index) {
            if (holds(goal_.marks[index], state)) {
                visit(std::size_t{index});
            }
        });
        for (const std::size_t index : entities_) {
            if (holds(goal_.marks[index], state)) {
                visit(index);
            }
        }
        if (goal_.is_finish && state.course.phase == Course::Phase::finished &&
            state.course.track == goal_.track) {
            visit(goal_.marks.size());
        }
    }

    [[nodiscard]] bool is_reached(const GameState& state) const;

private:
    /// Tests all of a landmark's conditions except `touch`.
    [[nodiscard]] bool holds(const Landmark& mark, const GameState& state) const;

    RouteGoal goal_;
    std::array<Box, 2> boxes_;
    Grid spaces_;
    std::vector<std::size_t> entities_;  ///< The marks that can be reached from anywhere.
};

/// The point to head for in order to reach a landmark.
[[nodiscard]] glm::vec3 aim_for(const Landmark& mark);

/// The course's next mark; none if nothing sets it off.
[[nodiscard]] std::optional<glm::vec3> next_course_mark(const Level& level, const MapLogic& logic,
                                                        const Course& course, int track);

}  // namespace strafelab
