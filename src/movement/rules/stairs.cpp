#include "movement/rules/smooth_slide.hpp"

#include <optional>

namespace strafelab {
namespace {

/// How far past an edge the box is put: the sweep's gap, and as much again to stand on.
constexpr float usual_foothold = 1.0F / 16.0F;

/// The same for another engine's collider, which may keep a wider gap.
constexpr float wide_foothold = 0.5F;

constexpr float min_step = 1.0F / 64.0F;

/// The deepest sloping side that still counts as a step.
constexpr float deepest_side = 8.0F;

/// The player's box without its legs, which is the part that must fit over a step. Probing with
/// it, and not with the whole box raised, finds steps that lead through low doorways too.
class UpperBody {
public:
    explicit UpperBody(const Tick& tick) : tick_(tick), box_(tick.box()) {
        box_.min.z += tick.settings.ground.step_height;
        box_.max.z = std::max(box_.max.z, box_.min.z + 1.0F);
    }

    [[nodiscard]] Hit sweep(glm::vec3 from, glm::vec3 way) const {
        return tick_.tracer.sweep(
            {Float4{from}, Float4{from + way}, Float4{box_.min}, Float4{box_.max}}, Blockers::all);
    }

    /// A clear way that leads one unit along `inward` for each unit of `depth`.
    [[nodiscard]] std::optional<glm::vec3> way_in(glm::vec3 from, glm::vec3 inward,
                                                  float depth) const {
        const Hit straight = sweep(from, inward * depth);
        if (straight.fraction == 1.0F) {
            return straight.starts_solid ? std::nullopt : std::optional{inward};
        }
        // A wall beside the stairs may be in the way; go along it.
        const glm::vec3 wall = unit(horizontal(straight.normal));
        const glm::vec3 along = unit(clipped(inward, wall)) + 0.125F * wall;
        const float progress = glm::dot(along, inward);
        if (progress < 0.125F || sweep(from, along * (depth / progress)).fraction < 1.0F) {
            return std::nullopt;
        }
        return along / progress;
    }

private:
    const Tick& tick_;
    Box box_;
};

enum class Attempt { climbed, blocked, found_nothing };

Attempt try_step(const Tick& tick, Move& move, glm::vec3 normal, float foothold) {
    const float step_height = tick.settings.ground.step_height;
    const glm::vec3 inward = -unit(horizontal(normal));
    const float speed = glm::dot(move.velocity, inward);
    if (speed <= 0.0F || step_height <= 0.0F) {
        return Attempt::blocked;
    }
    const float lean_back = std::max(0.0F, normal.z) / horizontal_length(normal);
    const auto depth_at = [=](float height) {
        return foothold + std::min(height * lean_back, deepest_side);
    };

    const UpperBody upper{tick};
    const std::optional<glm::vec3> way = upper.way_in(move.origin, inward, depth_at(step_height));
    if (!way) {
        return Attempt::blocked;
    }
    const Hit top = upper.sweep(move.origin + *way * depth_at(step_height), -step_height * upward);
    const float height = step_height * (1.0F - top.fraction);
    if (!tick.can_stand_on(top.normal)) {
        return top.fraction == 1.0F ? Attempt::found_nothing : Attempt::blocked;
    }
    // With a wider gap than `foothold`, what was found is the floor that the player is on.
    const Attempt failure = height < wide_foothold ? Attempt::found_nothing : Attempt::blocked;
    if (height < min_step) {
        return failure;
    }
    const Hit rise = tick.sweep_up(move.origin, height);
    const Hit cross = tick.sweep(rise.end, rise.end + *way * depth_at(height));
    if (rise.fraction < 1.0F || cross.fraction < 1.0F) {
        return failure;
    }
    tick.touch(top);
    move.origin = cross.end;
    move.stepped += height;
    move.time = std::max(0.0F, move.time - depth_at(height) / speed);
    return Attempt::climbed;
}

}  // namespace

bool climb_step(const Tick& tick, Move& move, glm::vec3 normal) {
    Attempt attempt = try_step(tick, move, normal, usual_foothold);
    if (attempt == Attempt::found_nothing) {
        attempt = try_step(tick, move, normal, wide_foothold);
    }
    return attempt == Attempt::climbed;
}

}  // namespace strafelab
