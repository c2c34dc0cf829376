// Starts, checkpoints, finishes and exits.

#include "game/entities/effect.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <set>

namespace strafelab {
namespace {

using MarkRole = CourseMark::Role;

struct MarkClass {
    std::string_view name;
    MarkRole role;
    Accent accent;
};

constexpr std::array<MarkClass, 8> mark_classes{{
    {"trigger_start", MarkRole::start, Accent::start},
    {"trigger_checkpoint", MarkRole::checkpoint, Accent::checkpoint},
    {"trigger_finish", MarkRole::finish, Accent::finish},
    {"trigger_changelevel", MarkRole::exit, Accent::finish},
    {"target_changelevel", MarkRole::exit, Accent::finish},
    {"target_starttimer", MarkRole::starting_gun, Accent::start},
    {"target_checkpoint", MarkRole::split, Accent::checkpoint},
    {"target_stoptimer", MarkRole::finish, Accent::finish},
}};

const MarkClass& mark_class(std::string_view name) {
    return *std::find_if(mark_classes.begin(), mark_classes.end(),
                         [name](const MarkClass& row) { return row.name == name; });
}

/// Its `count` is 1 once it has ended a lap or, as an exit, has been touched.
struct CourseGate final : Effect {
    std::size_t index = 0;  ///< In `Race::marks`.
    bool is_exit = false;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.is_exit = is_exit};
    }

    void apply(const EntityRef& self) const override {
        const CourseMark& mark = self.context.level.race.marks[index];
        Course& course = self.context.actor.course;
        GameEvents& events = self.context.events;
        const bool racing = course.phase == Course::Phase::running;
        const bool may_finish = racing && course.checkpoint == self.context.level.race.checkpoints;
        switch (mark.role) {
        case MarkRole::start:
            course = {Course::Phase::ready};
            self.context.at_start = true;
            break;
        case MarkRole::starting_gun:
            start_clock(self.context);
            break;
        case MarkRole::checkpoint:
            if (racing && mark.order == course.checkpoint + 1) {
                ++course.checkpoint;
                events.passed_checkpoint = true;
            }
            break;
        case MarkRole::split:
            if (racing && std::exchange(self.state.touched, self.now()) <
                              self.now() - course.time + on_time) {
                ++course.splits;
                events.passed_checkpoint = true;
            }
            break;
        case MarkRole::exit:
            if (std::exchange(self.state.count, 1U) == 0) {
                self.tell(Message::Kind::exit);
                self.fire();
            }
            [[fallthrough]];
        case MarkRole::finish:
            if (may_finish) {
                course.phase = Course::Phase::finished;
                events.course_finished = true;
                self.state.count = 1;
            } else if (racing) {
                self.tell(Message::Kind::missed_checkpoint,
                          static_cast<std::uint32_t>(course.checkpoint + 1));
            }
            break;
        }
    }
};

void add_mark(LevelBuilder& builder, const EntityKeys& keys, CourseMark mark) {
    std::vector<CourseMark>& marks = builder.level().race.marks;
    CourseGate gate;
    gate.index = marks.size();
    gate.is_exit = mark.role == MarkRole::exit;
    builder.add(keys, gate);
    mark.entity = builder.last();
    marks.push_back(mark);
}

/// A plain trigger that targets a course mark is drawn in that mark's colour.
void accent_triggers(LevelBuilder& builder) {
    std::map<GroupId, Accent> accents;
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        const EntityKeys keys = builder.keys_of(id);
        if (builder.entities()[id].is<CourseGate>() && builder.entities()[id].zone == 0 &&
            keys.is_named()) {
            accents[builder.group(keys.text("targetname"))] = mark_class(keys.classname()).accent;
        }
    }
    Level& level = builder.level();
    for (Side& side : level.sides) {
        if (side.body != 0 && side.accent == Accent::none &&
            side.polygon.kind == SurfaceKind::trigger) {
            const auto found = accents.find(builder.entities()[level.owners[side.body]].target);
            side.accent = found == accents.end() ? Accent::none : found->second;
        }
    }
}

}  // namespace

void add_course_mark(LevelBuilder& builder, const EntityKeys& keys) {
    const MarkClass& row = mark_class(keys.classname());
    Shape shape = builder.shape(keys, Role::volume);
    const bool is_used =
        row.name.starts_with("target_") ||
        (row.role == MarkRole::exit && keys.in(Dialect::half_life) && keys.flag(2));
    if (is_used) {
        add_mark(builder, keys, {.role = row.role});
        builder.show(std::move(shape));
        return;
    }
    if (shape.solids.empty()) {
        builder.count_as_not_run(keys);
        return;
    }
    const glm::vec3 middle = centre(shape.bounds);
    const Spot resume{{middle.x, middle.y, shape.bounds.min.z + origin_height + 1.0F},
                      keys.angles().y};
    add_mark(builder, keys,
             {.role = row.role,
              .order = static_cast<int>(keys.number("order", 1.0F)),
              .resume = resume});
    if (row.role == MarkRole::exit) {
        builder.give_trigger_zone(std::move(shape), row.accent);
    } else {
        builder.give_exact_zone(std::move(shape), row.accent);
    }
}

void build_course(LevelBuilder& builder) {
    std::set<MarkRole> roles;
    std::set<int> orders;
    Level& level = builder.level();
    for (const CourseMark& mark : level.race.marks) {
        roles.insert(mark.role);
        if (mark.role == MarkRole::checkpoint) {
            orders.insert(mark.order);
        }
    }

    const bool has_end = roles.contains(MarkRole::finish) || roles.contains(MarkRole::exit);
    level.race.checkpoints = static_cast<int>(orders.size());
    if (roles.contains(MarkRole::start)) {
        level.race.start = Race::Start::on_leaving_zone;
    } else if (roles.contains(MarkRole::starting_gun)) {
        level.race.start = Race::Start::by_starting_gun;
    } else if (has_end) {
        level.race.start = Race::Start::on_first_move;
    }

    // Mappers may leave gaps in the order, or give two ways round the same number.
    const std::vector<int> sorted(orders.begin(), orders.end());
    for (CourseMark& mark : level.race.marks) {
        mark.order =
            1 + static_cast<int>(std::ranges::lower_bound(sorted, mark.order) - sorted.begin());
        if (!has_end) {
            builder.keys_of(mark.entity)
                .warn("a course needs both a start and a trigger_finish, or another end");
        }
    }
    accent_triggers(builder);
}

}  // namespace strafelab
