// The courses of the timers' servers: the zones of a zone file, and the triggers and buttons that a
// Source or GoldSrc map marks by their names.

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "game/entities/effect.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>

namespace strafelab {
namespace {

using MarkRole = CourseMark::Role;

/// Coming this near to a button stands in for the use key.
constexpr float button_reach = 8.0F;

/// A zone that stops a run or moves the player. It serves only its own track.
struct TrackZone final : Effect {
    enum class Kind : std::uint8_t { stop, respawn, teleport };

    Kind kind = Kind::stop;
    int track = 0;
    glm::vec3 destination{0.0F};

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.relocates = kind != Kind::stop, .moves_player = kind == Kind::teleport};
    }

    [[nodiscard]] bool takes_player(const EntityRef& self) const override {
        return self.context.actor.course.track == track;
    }

    void apply(const EntityRef& self) const override {
        TickContext& context = self.context;
        if (!takes_player(self)) {
            return;
        }
        if (kind == Kind::teleport) {
            move_keeping_speed(context, destination + origin_height * upward);
            return;
        }
        context.actor.course = {.track = track};
        if (kind == Kind::respawn) {
            return_to_course(context);
        }
    }
};

/// The number that follows a word in a name, as in `bonus_2`. It is 1 if there is none.
int number_after(std::string_view name, std::string_view word, int most) {
    name.remove_prefix(name.find(word) + word.size());
    name.remove_prefix(name.starts_with('_') ? 1 : 0);
    const auto number = parse_number<double>(name.substr(0, name.find_first_not_of("0123456789")));
    return static_cast<int>(std::clamp(number.value_or(1.0), 1.0, static_cast<double>(most)));
}

std::optional<CourseMark> mark_of_source_name(std::string_view name) {
    if (!name.starts_with("mod_zone_") && !name.starts_with("climb_")) {
        return std::nullopt;
    }
    const int track = contains(name, "bonus") ? number_after(name, "bonus", most_tracks) : 0;
    if (contains(name, "start")) {
        return CourseMark{.role = MarkRole::start, .track = track};
    }
    if (contains(name, "checkpoint")) {
        return CourseMark{.role = MarkRole::stage,
                          .order = number_after(name, "checkpoint", most_stages),
                          .track = track};
    }
    return contains(name, "end")
               ? std::optional{CourseMark{.role = MarkRole::finish, .track = track}}
               : std::nullopt;
}

std::optional<CourseMark> mark_of_goldsrc_name(std::string_view name) {
    static const std::vector<std::string_view> starts = words_of(
        "counter_start clockstartbutton firsttimerelay but_start counter_start_button multi_start "
        "timer_startbutton start_timer_emi gogogo hlkz_start am_start uc1_start uc2_start "
        "ocwgh_start bp1_start bp2_start");
    static const std::vector<std::string_view> stops = words_of(
        "counter_off clockstopbutton clockstop but_stop counter_stop_button multi_stop "
        "stop_counter m_counter_end_emi hlkz_finish am_end uc1_end uc2_end uc2_endsd ocwgh_end "
        "bp1_end bp2_end");
    if (std::ranges::count(starts, name) > 0) {
        return CourseMark{.role = MarkRole::start};
    }
    return std::ranges::count(stops, name) > 0 ? std::optional{CourseMark{.role = MarkRole::finish}}
                                               : std::nullopt;
}

std::optional<CourseMark> mark_of(LevelBuilder& builder, const EntityKeys& keys, bool is_button) {
    const std::string name = lowered(keys.text("targetname"));
    if (keys.in(Dialect::source)) {
        return mark_of_source_name(name);
    }
    if (const auto mark = mark_of_goldsrc_name(lowered(keys.text("target"))); mark && is_button) {
        builder.skip_target_check(keys);
        return mark;
    }
    return mark_of_goldsrc_name(name);
}

/// The player's origin on the lowest floor in a zone, on a vertical line through `bottom`. None
/// if the zone is a gate in the air or over a ramp.
std::optional<glm::vec3> origin_on_floor(const Collider& scene, const Box& zone, glm::vec3 bottom) {
    constexpr int most_steps = 32;
    constexpr float deepest_floor = 64.0F;
    const Box player = player_box({}, false);
    const float step = std::max(extent(zone).z / most_steps, 16.0F);
    for (int steps = 0; static_cast<float>(steps) * step < extent(zone).z; ++steps) {
        const glm::vec3 from = bottom + static_cast<float>(steps) * step * upward;
        const Hit floor = scene.sweep({from, bottom - deepest_floor * upward, player});
        if (!floor.starts_solid && floor.fraction < 1.0F && is_floor(floor.normal)) {
            return steps == 0 ? bottom : floor.end + upward;
        }
    }
    return std::nullopt;
}

/// One of the map's triggers or buttons.
struct Touchable {
    const MapEntity* map_entity = nullptr;
    Box bounds;
    bool is_button = false;

    [[nodiscard]] Brush zone() const {
        return solid_box(grown(bounds, glm::vec3{is_button ? button_reach : 0.0F}));
    }

    /// A zone file gives the box of an entity that it uses, and may have rounded it.
    [[nodiscard]] bool has_box(const Box& box) const {
        constexpr glm::vec3 slack{2.0F};
        return encloses(grown(bounds, slack), box) && encloses(grown(box, slack), bounds);
    }
};

std::vector<Touchable> touchables_in(LevelBuilder& builder) {
    std::vector<Touchable> all;
    for (const MapEntity* map_entity : builder.map_entities().in_play()) {
        const bool is_button = contains(map_entity->classname, "button");
        const Box bounds = builder.model_bounds(*map_entity);
        if ((is_button || map_entity->classname.starts_with("trigger_")) && !is_empty(bounds)) {
            all.push_back({map_entity, bounds, is_button});
        }
    }
    return all;
}

std::optional<MarkRole> role_of_zone(std::string_view type) {
    if (type == "start" || type == "end") {
        return type == "start" ? MarkRole::start : MarkRole::finish;
    }
    if (type == "stage" || type == required_stage) {
        return type == "stage" ? MarkRole::stage : MarkRole::checkpoint;
    }
    return std::nullopt;
}

void add_timer_zone(LevelBuilder& builder, const EntityKeys& keys,
                    std::span<const Touchable> touchables) {
    using Kind = TrackZone::Kind;
    const std::string_view type = keys.text("type");
    const int track = std::clamp(static_cast<int>(keys.number("track", 0.0F)), 0, most_tracks);
    const Box box{keys.vector("low").value_or(zero_vector),
                  keys.vector("high").value_or(zero_vector)};
    Shape shape = builder.shape(keys, Role::volume);
    GateSource source{.room = shape.bounds};
    source.room->min.z = box.min.z;
    const auto same =
        std::ranges::find_if(touchables, [&box](const Touchable& one) { return one.has_box(box); });
    if (same != touchables.end()) {
        shape.solids = {{same->zone()}};
        source.room = same->is_button ? std::nullopt : source.room;
    }
    if (shape.solids.empty()) {
        builder.count_as_not_run(keys);
    } else if (const std::optional<MarkRole> found = role_of_zone(type)) {
        const MarkRole role = *found;
        const int data = static_cast<int>(keys.number("data", 0.0F));
        add_course_part(builder, keys,
                        {.role = role,
                         .order = role == MarkRole::stage ? std::clamp(data, 0, most_stages) : data,
                         .track = track,
                         .is_from_zone_file = true},
                        source, shape.brushes());
        builder.show(std::move(shape), builder.entities().back().zone, accent_of(role));
    } else if (type == "stop" || type == "respawn" || type == "slay" || type == "teleport") {
        TrackZone zone;
        zone.kind =
            type == "stop" ? Kind::stop : (type == "teleport" ? Kind::teleport : Kind::respawn);
        zone.track = track;
        zone.destination = keys.vector("destination").value_or(zero_vector);
        builder.add(keys, zone);
        builder.give_exact_zone(std::move(shape));
    } else {
        ++builder.level().left_out["timer zones of other types"];
    }
}

}  // namespace

void set_resume_spot(CourseMark& mark, const Box& zone, LevelBuilder& builder,
                     const Collider& scene) {
    constexpr float slack = 64.0F;
    const glm::vec3 floor{centre(zone).x, centre(zone).y, zone.min.z};
    const MapEntity* nearest = nullptr;
    glm::vec3 place = floor;
    for (const MapEntity* point : builder.map_entities().arrival_points()) {
        const glm::vec3 origin = parse_vector(point->text("origin"), 1e6F).value_or(zero_vector);
        if (nearest == nullptr || glm::distance(origin, floor) < glm::distance(place, floor)) {
            nearest = point;
            place = origin;
        }
    }
    const bool is_inside =
        nearest != nullptr && overlap({place, place}, grown(zone, slack * upward));
    const glm::vec3 lift = (origin_height + 1.0F) * upward;
    const std::optional<glm::vec3> origin =
        is_inside ? place + lift : origin_on_floor(scene, zone, floor + lift);
    mark.resume = {origin.value_or(floor + lift),
                   nearest != nullptr ? builder.map_entities().keys_of(*nearest).angles().y : 0.0F};
    mark.is_in_air = !origin;
}

void add_timer_zones(LevelBuilder& builder) {
    if (builder.level().zones.empty()) {
        return;
    }
    const std::vector<Touchable> touchables = touchables_in(builder);
    for (const MapEntity* map_entity : builder.map_entities().in_play()) {
        if (map_entity->classname == timer_zone_class) {
            add_timer_zone(builder, builder.map_entities().keys_of(*map_entity), touchables);
        }
    }
}

void add_named_zones(LevelBuilder& builder) {
    constexpr std::size_t most_zones = 4096;
    Level& level = builder.level();
    if (level.dialect != Dialect::half_life && level.dialect != Dialect::source) {
        return;
    }
    std::map<BodyId, Accent> accents;
    std::size_t count = 0;
    for (const Touchable& one : touchables_in(builder)) {
        const EntityKeys keys = builder.map_entities().keys_of(*one.map_entity);
        const std::optional<CourseMark> mark =
            count < most_zones ? mark_of(builder, keys, one.is_button) : std::nullopt;
        if (!mark) {
            continue;
        }
        ++count;
        const GateSource source = one.is_button
                                      ? GateSource{}
                                      : GateSource{one.bounds, builder.entity_of(one.map_entity)};
        const BodyId zone =
            source.trigger == no_entity ? 0 : builder.entities()[source.trigger].zone;
        add_course_part(builder, keys, *mark, source,
                        zone != 0 ? builder.brushes(zone) : std::vector{one.zone()});
        accents[zone] = accent_of(mark->role);
    }
    // A zone file's own boxes are shown in place of these.
    for (Side& side : level.zones.empty() ? std::span{level.sides} : std::span<Side>{}) {
        if (const auto found = accents.find(side.body); side.body != 0 && found != accents.end()) {
            side.accent = found->second;
        }
    }
}

}  // namespace strafelab
