#include "tools/solve/goal.hpp"

#include "base/text.hpp"
#include "collision/polyhedron.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::vector<Box> spaces_of(const std::vector<Landmark>& marks) {
    std::vector<Box> spaces(marks.size());
    std::transform(marks.begin(), marks.end(), spaces.begin(), [](const Landmark& mark) {
        return mark.touch.value_or(grown({mark.origin, mark.origin}, glm::vec3{Landmark::reach}));
    });
    return spaces;
}

template <class Wanted>
RouteGoal landmarks_where(const Level& level, Wanted is_wanted) {
    RouteGoal goal;
    std::ranges::copy_if(level.landmarks, std::back_inserter(goal.marks), is_wanted);
    return goal;
}

std::vector<std::string_view> entity_names(const Level& level) {
    std::vector<std::string_view> names;
    for (const Landmark& mark : level.landmarks) {
        names.emplace_back(mark.name.empty() ? mark.classname : mark.name);
        names.emplace_back(mark.classname);
    }
    return names;
}

}  // namespace

RouteGoal goal_at(glm::vec3 origin) {
    return {{{.origin = origin}}};
}

Landmark landmark_of(EntityId id, const Level& level) {
    const Entity& entity = level.entities[id];
    const auto found = std::ranges::find_if(level.landmarks, [&entity](const Landmark& mark) {
        return mark.line == entity.line && mark.classname == entity.classname &&
               (entity.line != 0 || mark.name == entity.targetname);
    });
    if (found != level.landmarks.end()) {
        return *found;
    }
    const auto node = level.nodes.find(entity.line);
    return {.classname = entity.classname,
            .name = entity.targetname,
            .line = entity.line,
            .origin = entity.start,
            .node = node != level.nodes.end() ? std::optional{node->second} : std::nullopt};
}

RouteGoal usual_targets(const Level& level) {
    RouteGoal goal = landmarks_where(
        level, [](const Landmark& mark) { return mark.kind != Landmark::Kind::other; });
    for (const CourseMark& mark : level.race.marks) {
        if (mark.role == CourseMark::Role::finish) {
            Landmark& finish = goal.marks.emplace_back(landmark_of(mark.entity, level));
            finish.kind = Landmark::Kind::finish;
            finish.entity = mark.entity;
            finish.touch.reset();
            finish.shape.reset();
        }
    }
    return goal;
}

void add_ban(Restrictions& restrictions, std::string_view name, const Level& level) {
    const std::string wanted = lowered(trimmed(name));
    bool exists = false;
    const auto is_named = [&](const std::string& classname, const std::string& targetname) {
        const bool fits = !wanted.empty() && (classname == wanted || lowered(targetname) == wanted);
        exists = exists || fits;
        return fits;
    };
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        if (is_named(level.entities[id].classname, level.entities[id].targetname)) {
            restrictions.banned_entities.push_back(id);
        }
    }
    for (const Landmark& mark : level.landmarks) {
        if (is_named(mark.classname, mark.name) && mark.touch && mark.entity == no_entity) {
            restrictions.banned_marks.push_back(mark);
        }
    }
    if (!exists) {
        throw Error(one_line(level.source) + ": " + in_quotes(name) +
                    " is no entity's name or class" + suggestion(name, entity_names(level)));
    }
}

std::optional<glm::vec3> parse_point(std::string_view text) {
    std::string spaced{text};
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    return parse_triple(spaced, static_cast<float>(world_limit));
}

RouteGoal parse_route_goal(std::string_view text, const Level& level) {
    const std::string wanted = lowered(trimmed(text));
    const std::string place = one_line(level.source) + ": ";
    if (const std::optional<glm::vec3> point = parse_point(text)) {
        return goal_at(*point);
    }
    if (wanted == "finish") {
        if (level.race.start == Race::Start::never) {
            throw Error(place + "has no course to finish");
        }
        return {.is_finish = true};
    }
    RouteGoal goal = landmarks_where(level, [&wanted](const Landmark& mark) {
        return wanted == "exit" ? mark.kind == Landmark::Kind::exit
                                : !wanted.empty() && lowered(mark.name) == wanted;
    });
    if (goal.marks.empty()) {
        goal = landmarks_where(level, [&wanted](const Landmark& mark) {
            return mark.classname == wanted || lowered(mark.name) == wanted;
        });
    }
    if (goal.marks.empty() || wanted.empty()) {
        throw Error(wanted == "exit"
                        ? place + "has no exit" +
                              (level.race.marks.empty() ? "" : "; for its course, ask for 'finish'")
                        : place + in_quotes(text) + " is no X,Y,Z and no entity's name or class" +
                              suggestion(text, entity_names(level)));
    }
    return goal;
}

GoalTester::GoalTester(RouteGoal goal, const Settings& settings)
    : goal_(std::move(goal)), boxes_{player_box(settings, false), player_box(settings, true)},
      spaces_(spaces_of(goal_.marks)) {
    for (std::size_t index = 0; index < goal_.marks.size(); ++index) {
        if (goal_.marks[index].entity != no_entity && !goal_.marks[index].touch) {
            entities_.push_back(index);
        }
    }
}

bool GoalTester::holds(const Landmark& mark, const GameState& state) const {
    const glm::vec3 origin = state.player.origin;
    if (mark.entity != no_entity) {
        return state.entities[mark.entity].count > 0;
    }
    if (mark.shape) {
        const Box box = grown(boxes_[state.player.crouched ? 1 : 0], glm::vec3{1.0F});
        return mark.shape->sweep({origin, origin, box}).starts_solid;
    }
    return mark.touch || glm::distance(mark.origin, origin) < Landmark::reach;
}

bool GoalTester::is_reached(const GameState& state) const {
    bool reached = false;
    for_each_reached(state, [&reached](std::size_t /*index*/) { reached = true; });
    return reached;
}

glm::vec3 aim_for(const Landmark& mark) {
    return mark.touch ? centre(*mark.touch) : mark.origin;
}

std::optional<glm::vec3> next_course_mark(const Level& level, const MapLogic& logic,
                                          const Course& course, int track) {
    using Role = CourseMark::Role;
    for (const CourseMark& mark : level.race.marks) {
        const bool is_next =
            course.phase == Course::Phase::idle || course.track != track
                ? mark.role == Role::start || mark.role == Role::starting_gun
            : course.checkpoint < level.race.checkpoints
                ? mark.role == Role::checkpoint && mark.order == course.checkpoint + 1
                : mark.role == Role::finish || mark.role == Role::exit;
        if (const std::optional<glm::vec3> point =
                is_next && mark.track == track ? logic.trigger_point(mark.entity) : std::nullopt) {
            return point;
        }
    }
    return std::nullopt;
}

}  // namespace strafelab
