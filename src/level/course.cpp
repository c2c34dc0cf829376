// Starts, checkpoints, finishes and exits.

#include "level/classes.hpp"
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

/// A plain trigger that uses a mark shows as that mark would.
void accent_triggers(LevelBuilder& builder) {
    std::map<GroupId, Accent> accents;
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        const EntityKeys keys = builder.keys_of(id);
        if (builder.entities()[id].is<CourseMark>() && builder.entities()[id].zone == 0 &&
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
        builder.add(keys, CourseMark{row.role});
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
    builder.add(keys, CourseMark{row.role, static_cast<int>(keys.number("order", 1.0F)), resume});
    if (row.role == MarkRole::exit) {
        builder.give_trigger_zone(std::move(shape), row.accent);
    } else {
        builder.give_exact_zone(std::move(shape), row.accent);
    }
}

void build_course(LevelBuilder& builder) {
    std::set<MarkRole> roles;
    std::set<int> orders;
    for (const Entity& entity : builder.entities()) {
        if (const auto* mark = entity.as<CourseMark>()) {
            roles.insert(mark->role);
            if (mark->role == MarkRole::checkpoint) {
                orders.insert(mark->order);
            }
        }
    }

    Level& level = builder.level();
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
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        if (auto* mark = std::get_if<CourseMark>(&builder.entities()[id].kind)) {
            mark->order =
                1 + static_cast<int>(std::lower_bound(sorted.begin(), sorted.end(), mark->order) -
                                     sorted.begin());
            if (!has_end) {
                builder.keys_of(id).warn(
                    "a course needs both a start and a trigger_finish, or another end");
            }
        }
    }
    accent_triggers(builder);
}

}  // namespace strafelab
