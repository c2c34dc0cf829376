#include "lab/features/ruler.hpp"

#include "base/maths.hpp"
#include "movement/rules/stance.hpp"
#include "tools/measure/trials.hpp"
#include "tools/solve/skilled_gap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

/// Sets off at top speed, and keeps facing the goal.
bool can_run(glm::vec3 from, glm::vec3 to, const Settings& settings, const Collider& scene) {
    const float speed = std::max(sprint(settings).top_speed, 1.0F);
    const float width = settings.body.width;
    const float near_enough = std::max(width / 2.0F, speed * tick_length(settings));
    const float seconds = std::min(2.0F + 2.0F * glm::distance(from, to) / speed, patience);
    Player player = player_at(from + origin_height * upward, settings, scene);
    player.velocity = speed * unit(horizontal(to - from));
    for (auto left = static_cast<int>(seconds / tick_length(settings)); left > 0; --left) {
        const glm::vec3 way = to - (player.origin - origin_height * upward);
        // On a slope the box stands on a corner, above the point under its middle.
        if (player.on_ground && horizontal_length(way) <= near_enough && way.z < 1.0F &&
            way.z > -width) {
            return true;
        }
        step(player, {.forward = 1.0F, .yaw = yaw_of(way)}, settings, scene);
    }
    return false;
}

void do_ruler(Lab& lab, const Words& words) {
    if (words.size() > 1 && joined(words, 1) != "off") {
        throw Error("expected 'ruler [off]'");
    }
    if (words.size() > 1 || lab.feature<Ruler>().to()) {
        lab.feature<Ruler>().clear();
    } else if (const std::optional<Hit> aimed = aimed_surface(lab.session)) {
        lab.feature<Ruler>().mark(aimed->end);
    } else {
        throw Error("aim at a surface to put the ruler there");
    }
}

}  // namespace

std::vector<ConsoleCommand> Ruler::commands() {
    return {
        {"ruler", "[off]", "Set an end of the ruler where you aim, or put it away.", do_ruler},
    };
}

void Ruler::mark(glm::vec3 point) {
    (from_ ? to_ : from_) = point;
    reading_.reset();
}

void Ruler::clear() {
    from_.reset();
    to_.reset();
    reading_.reset();
}

void Ruler::on_reset(const Reset& reset) {
    if (reset.cause == Reset::Cause::map_opened) {
        clear();
    }
}

void Ruler::on_frame(double seconds) {
    constexpr double rest = 0.3;
    const Playthrough& game = lab.session.game();
    const Settings& settings = lab.session.tuning().settings;
    if (!from_) {
        return;
    }
    wait_ -= seconds;
    if (settings != settings_ || game.level().hash != map_hash_) {
        settings_ = settings;
        map_hash_ = game.level().hash;
        reading_.reset();
        wait_ = rest;
    }
    if (to_ && !reading_ && wait_ <= 0.0) {
        reading_ = read(*from_, *to_, game);
    }
}

RulerReading Ruler::read(glm::vec3 from, glm::vec3 to, const Playthrough& game) {
    using Takes = RulerReading::Takes;
    if (can_run(from, to, settings_, game.scene(settings_.model))) {
        return {Takes::walk};
    }
    const float gap = horizontal_length(to - from);
    const float rise = to.z - from.z;
    const std::optional<float> plain = reach_of(running_jump(settings_), rise, settings_);
    if (plain >= gap) {
        return {Takes::jump, plain};
    }
    const std::optional<EdgeJump>& best =
        strafe_jump_.of(settings_, [this] { return skilled_jump(settings_); });
    const std::optional<float> skilled =
        std::max(plain, best ? reach_of(*best, rise, settings_) : std::nullopt);
    return {skilled >= gap ? Takes::strafe_jump : Takes::more, plain, skilled};
}

std::string span_text(glm::vec3 way) {
    const std::string across = fmt::format("{:.0f} units across", horizontal_length(way));
    return std::abs(way.z) < 0.5F
               ? across + ", level"
               : fmt::format("{}, {:.0f} {}", across, std::abs(way.z), way.z > 0 ? "up" : "down");
}

std::string reading_text(const RulerReading& reading) {
    using Takes = RulerReading::Takes;
    const float jump = reading.jump.value_or(0.0F);
    const float strafe_jump = reading.strafe_jump.value_or(0.0F);
    switch (reading.takes) {
    case Takes::walk:
        return "You can walk there";
    case Takes::jump:
        return fmt::format("A plain jump gets there: it covers up to {:.0f}", jump);
    case Takes::strafe_jump:
        return fmt::format(
            "It takes a strafe jump, which covers up to {:.0f}. A plain jump covers {:.0f}",
            strafe_jump, jump);
    case Takes::more:
        break;
    }
    return reading.strafe_jump
               ? fmt::format("Too far: a jump covers {:.0f}, and a strafe jump {:.0f}", jump,
                             strafe_jump)
               : "No jump lands at that height";
}

}  // namespace strafelab
