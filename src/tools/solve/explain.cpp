#include "tools/solve/explain.hpp"

#include "base/text.hpp"
#include "tools/solve/flying_path.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

using Footing = Waypoint::Footing;

std::string noun_for(const Entity& entity, const Level& level) {
    const EntityTraits& traits = entity.traits;
    if (entity.prop == Prop::key) {
        return key_names(entity.gives_keys, level);
    }
    const glm::vec3 travel = extent(entity.travel);
    const glm::vec3 size = extent(level.bodies[entity.body].bounds);
    const bool is_lift =
        entity.classname == "func_plat" || (travel.z > 0.0F && std::min(size.x, size.y) >= 48.0F);
    return traits.is_button              ? "the button"
           : traits.is_door              ? (is_lift ? "the lift" : "the door")
           : entity.teleport             ? "the teleporter"
           : entity.prop == Prop::marker ? "the monster"
           : entity.classname.empty()    ? "the entity"
                                         : "the " + one_line(entity.classname);
}

/// One step of an explanation, and the entity whose being out of reach needs the next.
struct Reason {
    std::string text;
    EntityId next = no_entity;
};

class Explainer {
public:
    explicit Explainer(const Explorer& explorer)
        : explorer_(explorer), context_(explorer.context()), level_(context_.level) {}

    /// `entity` is the one that is to be set off at that point, if any.
    [[nodiscard]] Reason reason_for(glm::vec3 point, EntityId entity) const {
        const BodyId zone = entity == no_entity ? 0 : level_.entities[entity].zone;
        const bool is_volume = zone != 0 && level_.entities[entity].prop == Prop::none;
        const FlyingPath flying =
            flying_path_to(is_volume ? level_.bodies[zone].bounds : Box{point, point}, explorer_);
        const std::vector<Waypoint>& path = flying.path;
        if (path.empty()) {
            return {flying.is_walled_in
                        ? "it is walled in, with no door or teleporter that leads to it"
                        : "it is far from all that was reached"};
        }
        // A gate that never opened is a surer cause than a gap, unless the gap is a large one.
        std::optional<Reason> lesser;
        for (std::size_t at = 1; at < path.size(); ++at) {
            if (const EntityId id = path[at].obstacle; id != no_entity) {
                if (!explorer_.has_acted(id) || is_banned(id)) {
                    return reason_for_shut(id);
                }
                lesser = lesser.value_or(reason_for_opened(id));
            } else if (path[at].footing > Footing::water) {
                const std::size_t first = at;
                for (; at < path.size() && path[at].footing > Footing::water &&
                       path[at].obstacle == no_entity;
                     ++at) {
                }
                const std::string text =
                    barrier_text(std::span{path}.subspan(first, at - first), path[first - 1].origin,
                                 path[std::min(at, path.size() - 1)].origin);
                if (!text.empty()) {
                    return lesser.value_or(Reason{text});
                }
                --at;
            }
        }
        if (!lesser && entity != no_entity && level_.entities[entity].is_shootable) {
            return {
                "it must be shot, and no shot was found from far enough for the blast not to push "
                "the player; --skill rocket allows that"};
        }
        return lesser.value_or(Reason{fmt::format(
            "the search got no further than {}, where the way on may be too narrow or too low{}",
            point_text(path.front().origin),
            context_.problem.restrictions.banned_marks.empty() ? ""
                                                               : ", or ruled out by --without")});
    }

    std::vector<EntityId> explained;  ///< The causes that earlier reasons have named.

private:
    [[nodiscard]] bool is_banned(EntityId id) const {
        return std::ranges::count(context_.problem.restrictions.banned_entities, id) > 0;
    }

    [[nodiscard]] float floor_below(glm::vec3 origin) const {
        const Hit hit = level_.still().sweep(
            {origin, origin - 64.0F * upward, {{-7.0F, -7.0F, 0.0F}, {7.0F, 7.0F, 1.0F}}});
        return hit.fraction < 1.0F ? hit.end.z : origin.z - origin_height;
    }

    /// How much of the line between two places has no floor near their height.
    [[nodiscard]] float width_of_gap(glm::vec3 from, glm::vec3 to) const {
        constexpr float step = 2.0F;
        // A player may stand with their middle beyond an edge.
        const glm::vec3 overhang = 0.75F * place_size.x * unit(horizontal(to - from));
        const glm::vec3 way = horizontal(to - from) + 2.0F * overhang;
        const glm::vec3 top = glm::vec3{from.x, from.y, std::max(from.z, to.z)} - overhang;
        const glm::vec3 depth = (std::abs(to.z - from.z) + 56.0F) * upward;
        float width = 0.0F;
        for (int steps = static_cast<int>(glm::length(way) / step); steps > 0; --steps) {
            const glm::vec3 point = top + step * static_cast<float>(steps) * unit(way);
            const Hit below = level_.still().sweep({point, point - depth, {}});
            width += below.fraction < 1.0F || below.starts_solid ? 0.0F : step;
        }
        return width;
    }

    /// Empty if it is small enough to be no barrier.
    [[nodiscard]] std::string barrier_text(std::span<const Waypoint> stretch, glm::vec3 from,
                                           glm::vec3 to) const {
        const float width = width_of_gap(from, to);
        const float rise = floor_below(to) - floor_below(from);
        const auto hurt = std::ranges::find(stretch, Footing::hurt, &Waypoint::footing);
        if (hurt != stretch.end()) {
            return entity_text(hurt->hurt, level_) + " kills at " + point_text(hurt->origin);
        }
        for (const Footing liquid : {Footing::lava, Footing::slime}) {
            if (2 * std::ranges::count(stretch, liquid, &Waypoint::footing) >=
                std::ssize(stretch)) {
                return fmt::format("{} kills on the way from {} to {}",
                                   liquid == Footing::lava ? "lava" : "slime", point_text(from),
                                   point_text(to));
            }
        }
        if (width < 1.5F * place_size.x) {
            float top = rise;
            for (const Waypoint& waypoint : stretch) {
                top = std::max(top, waypoint.origin.z - origin_height - floor_below(from) -
                                        place_size.z);
            }
            return top <= 24.0F
                       ? ""
                       : fmt::format("the {} from {} up to {} is too high, at about {:.0f} units",
                                     top > rise ? "climb" : "ledge", point_text(from),
                                     point_text(to), top);
        }
        return fmt::format("the gap from {} to {} is too wide, at about {:.0f} units{}",
                           point_text(from), point_text(to), width,
                           rise > 24.0F ? fmt::format(" across and {:.0f} up", rise) : "");
    }

    [[nodiscard]] Reason reason_for_opened(EntityId id) const {
        const Entity& entity = level_.entities[id];
        const bool stays = entity.traits.fires_once || entity.body == 0 || !entity.traits.is_door;
        return {entity_text(id, level_) +
                (stays ? " has been set off, but no way past it was found"
                       : " opens, but no way was found to get there before it shuts")};
    }

    [[nodiscard]] Reason reason_for_shut(EntityId id) const {
        const Entity& entity = level_.entities[id];
        const std::string subject = entity_text(id, level_);
        if (is_banned(id)) {
            return {subject + " is ruled out by --without"};
        }
        std::vector<EntityId> missed;
        bool has_cause = entity.is_shootable;
        for (const EntityId cause : context_.logic.upstream_of(id)) {
            if (std::ranges::binary_search(context_.progress.causes, cause)) {
                has_cause = true;
                if (!explorer_.has_acted(cause)) {
                    missed.push_back(cause);
                }
            }
        }
        if (missed.empty()) {
            return {subject +
                    (entity.needs_keys != 0 ? " needs " + key_names(entity.needs_keys, level_) +
                                                  (has_cause ? ", which was never brought to it"
                                                             : ", which is not in the map")
                     : entity.is_shootable ? " must be shot, and no shot has hit it"
                     : has_cause ? " stays as it is, although all that targets it was set off"
                                 : " is in the way, and nothing sets it off")};
        }
        // Prefer a cause that has not been explained already.
        const auto fresh = std::ranges::find_if(
            missed, [this](EntityId cause) { return std::ranges::count(explained, cause) == 0; });
        const EntityId cause = fresh != missed.end() ? *fresh : missed.front();
        const Entity& needed = level_.entities[cause];
        const std::string fate = is_banned(cause) ? "--without rules out" : "was not reached";
        return {fmt::format("{} needs {}, which {}{}", subject,
                            needed.prop == Prop::key ? noun_for(needed, level_)
                                                     : entity_text(cause, level_),
                            fate,
                            missed.size() > 1
                                ? fmt::format(" ({} in all that target it were not)", missed.size())
                                : ""),
                is_banned(cause) ? no_entity : cause};
    }

    const Explorer& explorer_;
    const SearchContext& context_;
    const Level& level_;
};

}  // namespace

std::string point_text(glm::vec3 point) {
    const glm::dvec3 whole = glm::round(glm::dvec3{point}) + 0.0;
    return fmt::format("{},{},{}", whole.x, whole.y, whole.z);
}

std::string landmark_text(const Landmark& mark) {
    const std::string place = mark.node ? mark.node->title() : fmt::format("line {}", mark.line);
    return mark.classname.empty() ? point_text(mark.origin)
                                  : fmt::format("{} at {} ({})", one_line(mark.classname),
                                                point_text(mark.origin), place);
}

std::string entity_text(EntityId id, const Level& level) {
    const Entity& entity = level.entities[id];
    const auto node = level.nodes.find(entity.line);
    return fmt::format("{} at {}", noun_for(entity, level),
                       node != level.nodes.end() ? node->second.title()
                                                 : fmt::format("line {}", entity.line));
}

std::string why_not_reached(const Landmark& mark, const Explorer& explorer) {
    constexpr std::size_t most_steps = 5;
    const SearchContext& context = explorer.context();
    const std::vector<EntityId>& banned = context.problem.restrictions.banned_entities;
    if (std::ranges::count(banned, mark.entity) > 0 ||
        std::ranges::count(context.problem.restrictions.banned_marks, mark.line, &Landmark::line) >
            0) {
        return "--without rules it out";
    }
    Explainer explainer{explorer};
    Reason reason = explainer.reason_for(context.point_of(mark), mark.entity);
    std::string text = reason.text;
    while (reason.next != no_entity && explainer.explained.size() < most_steps) {
        const EntityId cause = reason.next;
        explainer.explained.push_back(cause);
        const std::string before = reason.text;
        reason =
            explainer.reason_for(context.progress.middle_of(cause, context.problem.start), cause);
        const std::string subject = entity_text(cause, context.level);
        if (reason.text == before || reason.next == cause) {
            return fmt::format("{}; {} lies beyond it", text, subject);
        }
        text += fmt::format("; as for {}, {}", subject, reason.text);
        if (std::ranges::count(explainer.explained, reason.next) > 0) {
            break;
        }
    }
    return text;
}

std::string leak_text(const Leak& leak) {
    return "the player can fall out of the level from " + point_text(leak.origin);
}

}  // namespace strafelab
