// Triggers, relays, counters, timers, locks and markers.

#include "game/behaviours.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

void give_keys(const Part& part, KeySet keys) {
    if (keys != 0) {
        part.works.state.keys |= keys;
        part.tell(Message::Kind::got_key, keys);
    }
}

void set_off(const Part& part, const Trigger& trigger) {
    const bool resting =
        part.state.count > 0 && part.now() + on_time < part.state.since + double{trigger.rest};
    if (resting || part.state.off || part.is_locked()) {
        return;
    }
    KeySet& keys = part.works.state.keys;
    if ((keys & trigger.needs) != trigger.needs) {
        part.tell(Message::Kind::needs_key, trigger.needs);
        return;
    }
    keys &= ~trigger.needs;
    if (trigger.rest == for_good) {
        part.vanish();
    } else if (trigger.rest > 0.0F) {
        part.state.count = 1;
        part.state.since = part.now();
    }
    give_keys(part, trigger.gives);
    part.fire();
}

}  // namespace

void on_use(const Part& part, const Trigger& trigger, const Use& /*use*/) {
    if (!std::exchange(part.state.off, false) && !trigger.is_pickup) {
        set_off(part, trigger);
    }
}

void on_enter(const Part& part, const Trigger& trigger, const Command& command) {
    if (trigger.facing == zero_vector ||
        glm::dot(yaw_axes(command.yaw).forward, trigger.facing) >= 0.0F) {
        set_off(part, trigger);
    }
}

void on_shot(const Part& part, const Trigger& trigger) {
    set_off(part, trigger);
}

void on_use(const Part& part, const Counter& counter, const Use& /*use*/) {
    const auto wanted = static_cast<std::uint32_t>(counter.count);
    part.state.count = std::min(part.state.count + 1, wanted);
    if (!counter.quiet) {
        part.tell(Message::Kind::uses_left, wanted - part.state.count);
    }
    if (part.state.count == wanted) {
        part.vanish();
        part.fire();
    }
}

void on_start(const Part& part, const Timer& timer) {
    if (!part.state.off) {
        part.wake_in(timer.repeats ? 0.0F : timer.seconds);
    }
}

void on_use(const Part& part, const Timer& timer, const Use& use) {
    if (!timer.repeats) {
        if (part.machine.starts_off) {
            part.wake_in(timer.seconds);
        }
        return;
    }
    part.state.off = part.is_off_after(use);
    if (part.state.off) {
        part.halt();
    } else {
        on_wake(part, timer, 0.0);
    }
}

void on_wake(const Part& part, const Timer& timer, double late) {
    if (timer.repeats) {
        part.wake_at(part.now() - late + double{timer.seconds});
    }
    part.fire();
}

void on_use(const Part& part, const Lock& lock, const Use& use) {
    const auto found =
        std::find_if(lock.switches.begin(), lock.switches.end(), [&use](const auto& users) {
            return std::binary_search(users.begin(), users.end(), use.by);
        });
    if (found != lock.switches.end()) {
        part.state.count ^= 1U << static_cast<unsigned>(found - lock.switches.begin());
        if (static_cast<std::size_t>(std::popcount(part.state.count)) == lock.switches.size()) {
            part.fire();
        }
    }
}

void on_enter(const Part& part, const Marker& marker, const Command& /*command*/) {
    const glm::vec3 origin = part.works.player.origin;
    if (glm::distance(origin, part.state.from) <= Marker::sight &&
        part.works.scene.sweep({origin, part.state.from, {}, Blockers::solid}).fraction == 1.0F) {
        on_shot(part, marker);
    }
}

void on_shot(const Part& part, const Marker& marker) {
    part.vanish();
    give_keys(part, marker.gives);
    part.fire();
}

}  // namespace strafelab
