// Counters and timers.

#include "game/entities/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Fires on its last use. Its `count` is the uses so far.
struct Counter final : Behaviour {
    int uses = 2;
    bool is_quiet = false;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.fires_once = true, .uses_needed = uses};
    }

    void use(const EntityRef& self, const Use& /*use*/) const override {
        const auto wanted = static_cast<std::uint32_t>(uses);
        self.state.count = std::min(self.state.count + 1, wanted);
        if (!is_quiet) {
            self.tell(Message::Kind::uses_left, wanted - self.state.count);
        }
        if (self.state.count == wanted) {
            self.remove_from_game();
            self.fire();
        }
    }

    [[nodiscard]] std::uint32_t progress(const Entity& /*entity*/,
                                         const EntityState& state) const override {
        return state.count;
    }
};

/// Fires a while after its latest use or, if it repeats, again and again while it is on.
struct Timer final : Behaviour {
    Timer(float interval, bool is_repeated)
        : seconds(std::max(0.0F, interval)), repeats(is_repeated) {}

    float seconds;
    bool repeats;

    [[nodiscard]] EntityTraits traits(const Entity& entity) const override {
        return {.needs_no_use = !entity.starts_off, .has_progress = false};
    }

    void connect_outputs(Entity& entity, const AddOutputs& add) override {
        entity.target = add("ontrigger onmapspawn ontimer");
    }

    void start(const EntityRef& self) const override {
        if (!self.state.off) {
            self.think_in(repeats ? 0.0F : seconds);
        }
    }

    void use(const EntityRef& self, const Use& use) const override {
        if (!repeats) {
            if (self.entity.starts_off) {
                self.think_in(seconds);
            }
            return;
        }
        self.state.off = self.is_off_after(use);
        if (self.state.off) {
            self.halt();
        } else {
            think(self, 0.0);
        }
    }

    void think(const EntityRef& self, double late) const override {
        if (repeats) {
            self.think_at(self.now() - late + double{seconds});
        }
        self.fire();
    }
};

}  // namespace

void add_counter(LevelBuilder& builder, const EntityKeys& keys) {
    Counter counter;
    counter.uses = std::max(1, static_cast<int>(keys.nonzero("count", 2.0F)));
    counter.is_quiet = keys.flag(1);
    builder.add(keys, counter);
    builder.show(builder.shape(keys, Role::volume));
}

void add_timer(LevelBuilder& builder, const EntityKeys& keys) {
    if (keys.classname() == "func_timer") {
        builder.add(keys, Timer{keys.nonzero("wait", 1.0F), true}).starts_off = !keys.flag(1);
    } else if (keys.classname() == "logic_timer") {
        Entity& timer = builder.add(keys, Timer{keys.nonzero("refiretime", 1.0F), true});
        timer.starts_off = keys.text("startdisabled") == "1";
        timer.toggles = true;
    } else if (keys.classname() == "target_delay") {
        builder.add(keys, Timer{keys.nonzero("delay", keys.nonzero("wait", 1.0F)), false})
            .starts_off = true;
    } else {
        builder.add(keys, Timer{0.2F, false}).switching = switching_of(keys);
    }
}

}  // namespace strafelab
