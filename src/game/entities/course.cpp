// Starts, checkpoints, stages, finishes and exits. timer.cpp adds those of the timers' servers.

#include "game/entities/effect.hpp"
#include "level/start_scene.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <set>

namespace strafelab {
namespace {

using MarkRole = CourseMark::Role;

constexpr std::array<std::pair<std::string_view, MarkRole>, 11> mark_classes{{
    {"trigger_start", MarkRole::start},
    {"trigger_checkpoint", MarkRole::checkpoint},
    {"trigger_finish", MarkRole::finish},
    {"trigger_changelevel", MarkRole::exit},
    {"target_changelevel", MarkRole::exit},
    {"target_starttimer", MarkRole::starting_gun},
    {"target_checkpoint", MarkRole::split},
    {"target_stoptimer", MarkRole::finish},
    {"trigger_momentum_timer_start", MarkRole::start},
    {"trigger_momentum_timer_stage", MarkRole::stage},
    {"trigger_momentum_timer_stop", MarkRole::finish},
}};

MarkRole role_of_class(std::string_view name) {
    return std::ranges::find(mark_classes, name, [](const auto& row) { return row.first; })->second;
}

void limit_speed(Player& player, float limit) {
    if (const float speed = horizontal_length(player.velocity); limit > 0.0F && speed > limit) {
        player.velocity *= glm::vec3{limit / speed, limit / speed, 1.0F};
    }
}

/// Its `count` is 1 once it has ended a lap or, as an exit, has been touched.
struct CourseGate final : Effect {
    CourseMark mark;
    GateSource source;
    bool is_timed = true;  ///< If not, other marks have taken its place.
    /// In a start, in units/s; 0 is no limit. If there is none, `sv_startspeed` counts.
    std::optional<float> speed_limit{};

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.is_exit = mark.role == MarkRole::exit};
    }

    void apply(const EntityRef& self) const override {
        if (mark.role == MarkRole::exit && std::exchange(self.state.count, 1U) == 0) {
            self.tell(Message::Kind::exit);
            self.fire();
        }
        const Course& course = self.context.actor.course;
        if (!is_timed || !is_enabled(self.context)) {
            return;
        }
        if (mark.role == MarkRole::start) {
            enter_start(self.context);
        } else if (mark.role == MarkRole::starting_gun) {
            self.context.actor.course.track = 0;
            start_clock(self.context);
        } else if (course.phase == Course::Phase::running && course.track == mark.track) {
            pass(self);
        }
    }

    [[nodiscard]] bool is_enabled(TickContext& context) const {
        if (source.trigger == no_entity) {
            return true;
        }
        const EntityRef trigger{context, source.trigger};
        return !trigger.state.off && !trigger.is_locked();
    }

    void enter_start(TickContext& context) const {
        Course& course = context.actor.course;
        // A bonus's start does not interrupt a run of the main course.
        if (mark.track != 0 && course.track == 0 && course.phase == Course::Phase::running) {
            return;
        }
        course = {.phase = Course::Phase::ready, .track = mark.track};
        context.at_start = true;
        limit_speed(context.player, speed_limit.value_or(context.settings.variants.start_speed));
    }

    void pass(const EntityRef& self) const {
        Course& course = self.context.actor.course;
        GameEvents& events = self.context.events;
        if (mark.role == MarkRole::finish || mark.role == MarkRole::exit) {
            if (course.track == 0 && course.checkpoint < self.context.level.race.checkpoints) {
                self.tell(Message::Kind::missed_checkpoint,
                          static_cast<std::uint32_t>(course.checkpoint + 1));
                return;
            }
            course.phase = Course::Phase::finished;
            events.course_finished = true;
            self.state.count = 1;
        } else if (mark.role == MarkRole::checkpoint) {
            if (mark.order == course.checkpoint + 1) {
                ++course.checkpoint;
                events.passed_checkpoint = true;
            } else if (mark.order > course.checkpoint) {
                self.tell(Message::Kind::missed_checkpoint,
                          static_cast<std::uint32_t>(course.checkpoint + 1));
            }
        } else if (mark.role == MarkRole::stage ? mark.order > course.stage
                                                : std::exchange(self.state.touched, self.now()) <
                                                      self.now() - course.time + on_time) {
            course.stage = mark.role == MarkRole::stage ? mark.order : course.stage;
            ++course.splits;
            events.passed_checkpoint = true;
        }
    }
};

CourseGate gate_for(const CourseMark& mark, const GateSource& source = {}) {
    CourseGate gate;
    gate.mark = mark;
    gate.source = source;
    return gate;
}

/// A plain trigger that targets a course mark is drawn in that mark's colour. A mark that others
/// have replaced is drawn as a plain trigger.
void accent_triggers(LevelBuilder& builder) {
    std::map<GroupId, Accent> accents;
    for (const CourseMark& mark : builder.level().race.marks) {
        const EntityKeys keys = builder.keys_of(mark.entity);
        if (builder.entities()[mark.entity].zone == 0 && keys.is_named()) {
            accents[builder.group(keys.text("targetname"))] = accent_of(mark.role);
        }
    }
    Level& level = builder.level();
    for (Side& side : level.sides) {
        if (side.body == 0 || side.polygon.kind != SurfaceKind::trigger) {
            continue;
        }
        const Entity& owner = builder.entities()[level.owners[side.body]];
        if (const auto found = accents.find(owner.target);
            found != accents.end() && side.accent == Accent::none) {
            side.accent = found->second;
        } else if (owner.is<CourseGate>() && !owner.as<CourseGate>().is_timed) {
            side.accent = Accent::none;
        }
    }
}

/// A zone file outranks the map's own marks, and a finish outranks an exit. Returns the rest.
std::vector<CourseGate*> timed_gates(LevelBuilder& builder) {
    // Starts are one kind, and finishes another. Each track has its own.
    const auto kind_of = [](const CourseMark& mark) {
        const bool is_end = mark.role == MarkRole::finish || mark.role == MarkRole::exit;
        return std::pair{mark.track, mark.role == MarkRole::starting_gun
                                         ? MarkRole::start
                                         : (is_end ? MarkRole::finish : mark.role)};
    };
    std::vector<CourseGate*> gates;
    std::set<std::pair<int, MarkRole>> in_file;
    std::set<int> tracks_in_file;
    bool has_finish = false;
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        if (builder.entities()[id].is<CourseGate>()) {
            CourseMark& mark = gates.emplace_back(&builder.entities()[id].as<CourseGate>())->mark;
            mark.entity = id;
            has_finish = has_finish || (mark.role == MarkRole::finish && mark.track == 0);
            if (mark.is_from_zone_file) {
                in_file.insert(kind_of(mark));
                tracks_in_file.insert(mark.track);
            }
        }
    }
    for (CourseGate* gate : gates) {
        const CourseMark& mark = gate->mark;
        const MarkRole kind = kind_of(mark).second;
        const bool is_replaced = kind == MarkRole::start || kind == MarkRole::finish
                                     ? in_file.contains(kind_of(mark))
                                     : tracks_in_file.contains(mark.track);
        gate->is_timed = mark.is_from_zone_file ||
                         (!is_replaced && (mark.role != MarkRole::exit || !has_finish));
    }
    std::erase_if(gates, [](const CourseGate* gate) { return !gate->is_timed; });
    return gates;
}

bool has_end(const std::set<MarkRole>& roles) {
    return roles.contains(MarkRole::finish) || roles.contains(MarkRole::exit);
}

Race::Start start_among(const std::set<MarkRole>& roles) {
    if (roles.contains(MarkRole::start)) {
        return Race::Start::on_leaving_zone;
    }
    if (roles.contains(MarkRole::starting_gun)) {
        return Race::Start::by_starting_gun;
    }
    return has_end(roles) ? Race::Start::on_first_move : Race::Start::never;
}

}  // namespace

Accent accent_of(CourseMark::Role role) {
    if (role == MarkRole::start || role == MarkRole::starting_gun) {
        return Accent::start;
    }
    return role == MarkRole::finish || role == MarkRole::exit ? Accent::finish : Accent::checkpoint;
}

void add_course_mark(LevelBuilder& builder, const EntityKeys& keys) {
    const MarkRole role = role_of_class(keys.classname());
    Shape shape = builder.shape(keys, Role::volume);
    if (is_target_class(keys) ||
        (role == MarkRole::exit && keys.in(Dialect::half_life) && keys.flag(2))) {
        builder.add(keys, gate_for({.role = role}));
        builder.show(std::move(shape));
        return;
    }
    if (shape.solids.empty()) {
        builder.count_as_not_run(keys);
        return;
    }
    const auto whole = [&keys](std::string_view key, float fallback, int most) {
        return std::clamp(static_cast<int>(keys.number(key, fallback)), 0, most);
    };
    const glm::vec3 middle = centre(shape.bounds);
    CourseMark mark{.role = role,
                    .order = static_cast<int>(keys.number("order", 1.0F)),
                    .resume = Spot{{middle.x, middle.y, shape.bounds.min.z + origin_height + 1.0F},
                                   keys.angles().y}};
    GateSource source;
    if (keys.classname().starts_with("trigger_momentum")) {
        mark.order = whole("zone_number", keys.number("stage", 1.0F), most_stages);
        mark.track = whole("track_number", 0.0F, most_tracks);
        source.room = shape.bounds;
        builder.level().race.has_timer = true;
    }
    builder.add(keys, gate_for(mark, source));
    if (role == MarkRole::exit) {
        builder.give_trigger_zone(std::move(shape), accent_of(role));
    } else {
        builder.give_exact_zone(std::move(shape), accent_of(role));
    }
}

void add_course_part(LevelBuilder& builder, const EntityKeys& keys, const CourseMark& mark,
                     const GateSource& source, std::vector<Brush> brushes) {
    CourseGate gate = gate_for(mark, source);
    if (!source.room) {
        gate.speed_limit = 0.0F;  // It is a button.
    } else if (mark.role == MarkRole::start && mark.is_from_zone_file && mark.order > 0) {
        gate.speed_limit = static_cast<float>(mark.order);
    }
    Entity& entity = builder.add_part(keys, gate);
    entity.classname = keys.classname();
    entity.targetname = keys.text("targetname");
    builder.give_zone(builder.last(), std::move(brushes));
    builder.level().race.has_timer = true;
}

void build_course(LevelBuilder& builder) {
    const std::vector<CourseGate*> gates = timed_gates(builder);
    std::set<MarkRole> roles;
    std::set<MarkRole> main_roles;
    std::set<int> orders;
    for (const CourseGate* gate : gates) {
        roles.insert(gate->mark.role);
        if (gate->mark.track == 0) {
            main_roles.insert(gate->mark.role);
        }
        if (gate->mark.role == MarkRole::checkpoint) {
            orders.insert(gate->mark.order);
        }
    }

    Race& race = builder.level().race;
    race.checkpoints = static_cast<int>(orders.size());
    race.start = start_among(main_roles);
    if (race.start == Race::Start::never && roles.contains(MarkRole::start)) {
        race.start = Race::Start::on_leaving_zone;
    }

    SceneCache cache{builder.level().bodies};
    const StartScene scene{builder.level(), cache};
    // Mappers may leave gaps in the order, or give two ways round the same number.
    const std::vector<int> sorted(orders.begin(), orders.end());
    for (CourseGate* gate : gates) {
        CourseMark& mark = gate->mark;
        if (mark.role == MarkRole::checkpoint) {
            mark.order =
                1 + static_cast<int>(std::ranges::lower_bound(sorted, mark.order) - sorted.begin());
        }
        if (gate->source.room) {
            set_resume_spot(mark, *gate->source.room, builder, scene);
        }
        if (!has_end(roles) && !mark.is_from_zone_file) {
            builder.keys_of(mark.entity)
                .warn("a course needs both a start and a trigger_finish, or another end");
        }
        race.marks.push_back(mark);
    }
    accent_triggers(builder);
}

}  // namespace strafelab
