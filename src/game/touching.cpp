#include "game/touching.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "game/placing.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// How far below the lowest brush the world ends.
constexpr float abyss = 512.0F;

/// How far along the move a trigger is first touched, if it is.
std::optional<float> touch_of(const Trigger& trigger, const Sweep& move) {
    if (!overlap(swept_bounds(move), trigger.bounds)) {
        return std::nullopt;
    }
    const Hit hit = trigger.volume.sweep(move);
    if (hit.starts_solid) {
        return 0.0F;
    }
    return hit.fraction < 1.0F ? std::optional{hit.fraction} : std::nullopt;
}

bool relocates(const Trigger& trigger) {
    return trigger.kind == Trigger::Kind::teleport || trigger.kind == Trigger::Kind::deadly;
}

bool is_live(const Trigger& trigger, const TriggerState& state) {
    return !state.waiting && !state.spent && (!trigger.dormant || state.awake > 0.0F);
}

class TriggerTick {
public:
    TriggerTick(GameState& state, const Settings& settings, const Level& level,
                Happenings& happenings)
        : state_(state), settings_(settings), level_(level), happenings_(happenings) {}

    void run(glm::vec3 from) {
        const float dt = tick_length(settings_);
        const Sweep move{from, state_.player.origin, player_box(settings_, state_.player.crouched)};
        const bool was_ready = state_.course.phase == Course::Phase::ready;
        state_.course.time += state_.course.phase == Course::Phase::running ? double{dt} : 0.0;

        // Whatever lies beyond the first trigger that takes the player away is never reached.
        const Trigger* exit = nullptr;
        float reached = 1.0F;
        for (std::size_t i = 0; i < level_.triggers.size(); ++i) {
            const Trigger& trigger = level_.triggers[i];
            TriggerState& memory = state_.triggers[i];
            const std::optional<float> touch =
                relocates(trigger) ? touch_of(trigger, move) : std::nullopt;
            if (touch && is_live(trigger, memory) && *touch < reached) {
                exit = &trigger;
                reached = *touch;
            }
            memory.waiting = memory.waiting && touch;
            memory.awake = std::max(0.0F, memory.awake - dt);
        }
        for (std::size_t i = 0; i < level_.triggers.size(); ++i) {
            const Trigger& trigger = level_.triggers[i];
            if (!relocates(trigger) && is_live(trigger, state_.triggers[i]) &&
                touch_of(trigger, move).value_or(2.0F) <= reached) {
                state_.triggers[i].spent = trigger.once;
                fire(trigger);
            }
        }
        if (was_ready && !at_start_) {
            state_.course = {Course::Phase::running};
            happenings_.course_began = true;
        }
        if (exit != nullptr && exit->kind == Trigger::Kind::teleport) {
            teleport(*exit);
        } else if (exit != nullptr || state_.player.origin.z < level_.bounds.min.z - abyss) {
            const bool racing = state_.course.phase == Course::Phase::running;
            happenings_.placed_facing =
                (racing ? return_to_course : respawn)(state_, settings_, level_);
        }
    }

private:
    void fire(const Trigger& trigger) {
        Course& course = state_.course;
        const bool racing = course.phase == Course::Phase::running;
        switch (trigger.kind) {
        case Trigger::Kind::push:
            push(trigger.velocity);
            break;
        case Trigger::Kind::aimed_push:
            push_toward(trigger.target.origin - centre(trigger.bounds));
            break;
        case Trigger::Kind::relay:
            for (const std::size_t woken : trigger.fires) {
                state_.triggers[woken].awake = 0.2F;
            }
            break;
        case Trigger::Kind::start:
            course = {Course::Phase::ready};
            at_start_ = true;
            break;
        case Trigger::Kind::checkpoint:
            if (racing && trigger.order == course.checkpoint + 1) {
                ++course.checkpoint;
                happenings_.passed_checkpoint = true;
            }
            break;
        case Trigger::Kind::finish:
            if (racing && course.checkpoint == level_.checkpoints) {
                course.phase = Course::Phase::finished;
                happenings_.course_finished = true;
            }
            break;
        case Trigger::Kind::teleport:
        case Trigger::Kind::deadly:
            break;
        }
    }

    void push(glm::vec3 velocity) {
        state_.player.velocity = velocity;
        state_.player.on_ground = state_.player.on_ground && velocity.z <= 0.0F;
        happenings_.pushed = true;
    }

    void push_toward(glm::vec3 apex) {
        const float gravity = settings_.air.gravity;
        if (gravity > 0.0F) {
            const float time = std::max(std::sqrt(2.0F * apex.z / gravity), 1e-3F);
            push(horizontal(apex) / time + std::min(gravity * time, 1e6F) * upward);
        }
    }

    void teleport(const Trigger& trigger) {
        happenings_.placed_facing = place_player(state_, trigger.target, settings_, level_);
        happenings_.teleported = true;
        const glm::vec3 forward = yaw_axes(trigger.target.yaw).forward;
        switch (trigger.dialect) {
        case Dialect::quake:
            state_.player.velocity = 300.0F * forward;
            state_.arrival.no_backing = 0.7F;
            break;
        case Dialect::quake2:
            state_.arrival.held = 0.16F;
            break;
        case Dialect::quake3:
            state_.player.velocity = 400.0F * forward;
            state_.arrival.knocked_back = 0.16F;
            break;
        }
    }

    GameState& state_;
    const Settings& settings_;
    const Level& level_;
    Happenings& happenings_;
    bool at_start_ = false;
};

}  // namespace

void touch_triggers(GameState& state, glm::vec3 from, const Settings& settings, const Level& level,
                    Happenings& happenings) {
    TriggerTick{state, settings, level, happenings}.run(from);
}

}  // namespace strafelab
