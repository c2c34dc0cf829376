// Triggers, relays, counters, timers, locks and markers.

#include "game/behaviours.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

void give_keys(const EntityRef& self, KeySet keys) {
    if (keys != 0) {
        self.context.state.keys |= keys;
        self.tell(Message::Kind::got_key, keys);
    }
}

void set_off(const EntityRef& self, const Trigger& trigger) {
    const bool resting =
        self.state.count > 0 && self.now() + on_time < self.state.since + double{trigger.rest};
    if (resting || self.state.off || self.is_locked()) {
        return;
    }
    KeySet& keys = self.context.state.keys;
    if ((keys & trigger.needs) != trigger.needs) {
        self.tell(Message::Kind::needs_key, trigger.needs);
        return;
    }
    keys &= ~trigger.needs;
    if (trigger.rest == forever) {
        self.remove_from_game();
    } else if (trigger.rest > 0.0F) {
        self.state.count = 1;
        self.state.since = self.now();
    }
    give_keys(self, trigger.gives);
    self.fire();
}

}  // namespace

void on_use(const EntityRef& self, const Trigger& trigger, const Use& /*use*/) {
    if (!std::exchange(self.state.off, false) && !trigger.is_pickup) {
        set_off(self, trigger);
    }
}

void on_touch(const EntityRef& self, const Trigger& trigger, const Command& command) {
    if (trigger.facing == zero_vector ||
        glm::dot(yaw_axes(command.yaw).forward, trigger.facing) >= 0.0F) {
        set_off(self, trigger);
    }
}

void on_shot(const EntityRef& self, const Trigger& trigger) {
    set_off(self, trigger);
}

void on_use(const EntityRef& self, const Counter& counter, const Use& /*use*/) {
    const auto wanted = static_cast<std::uint32_t>(counter.count);
    self.state.count = std::min(self.state.count + 1, wanted);
    if (!counter.quiet) {
        self.tell(Message::Kind::uses_left, wanted - self.state.count);
    }
    if (self.state.count == wanted) {
        self.remove_from_game();
        self.fire();
    }
}

void on_start(const EntityRef& self, const Timer& timer) {
    if (!self.state.off) {
        self.think_in(timer.repeats ? 0.0F : timer.seconds);
    }
}

void on_use(const EntityRef& self, const Timer& timer, const Use& use) {
    if (!timer.repeats) {
        if (self.entity.starts_off) {
            self.think_in(timer.seconds);
        }
        return;
    }
    self.state.off = self.is_off_after(use);
    if (self.state.off) {
        self.halt();
    } else {
        on_think(self, timer, 0.0);
    }
}

void on_think(const EntityRef& self, const Timer& timer, double late) {
    if (timer.repeats) {
        self.think_at(self.now() - late + double{timer.seconds});
    }
    self.fire();
}

void on_use(const EntityRef& self, const MultiSource& lock, const Use& use) {
    const auto found =
        std::find_if(lock.switches.begin(), lock.switches.end(), [&use](const auto& users) {
            return std::binary_search(users.begin(), users.end(), use.by);
        });
    if (found != lock.switches.end()) {
        self.state.count ^= 1U << static_cast<unsigned>(found - lock.switches.begin());
        if (static_cast<std::size_t>(std::popcount(self.state.count)) == lock.switches.size()) {
            self.fire();
        }
    }
}

void on_touch(const EntityRef& self, const MonsterMarker& marker, const Command& /*command*/) {
    const glm::vec3 origin = self.context.player.origin;
    if (glm::distance(origin, self.state.from) <= MonsterMarker::sight &&
        self.context.scene.sweep({origin, self.state.from, {}, Blockers::solid}).fraction == 1.0F) {
        on_shot(self, marker);
    }
}

void on_shot(const EntityRef& self, const MonsterMarker& marker) {
    self.remove_from_game();
    give_keys(self, marker.gives);
    self.fire();
}

}  // namespace strafelab
