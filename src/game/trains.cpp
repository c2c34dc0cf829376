// Trains, and all that rotates, bobs or swings.

#include "game/behaviours.hpp"
#include "game/pushing.hpp"

namespace strafelab {
namespace {

enum class TrainPhase : std::uint8_t { at_corner, on_the_way };

const PathCorner& corner_at(const EntityRef& self, EntityId id) {
    return *self.context.level.entities[id].as<PathCorner>();
}

glm::vec3 place_on(const EntityRef& self, const Train& train, EntityId corner) {
    return self.context.level.entities[corner].start - train.anchor;
}

/// A train's `count` is the speed that a corner has set for this leg, in these steps; 0 for its
/// own.
constexpr float pace_step = 1.0F / 1024.0F;

void head_for(const EntityRef& self, const Train& train, EntityId corner, double late) {
    const float speed =
        self.state.count == 0 ? train.speed : static_cast<float>(self.state.count) * pace_step;
    self.state.corner = corner;
    self.set_phase(TrainPhase::on_the_way);
    self.travel_to(place_on(self, train, corner), speed, late);
}

void arrive(const EntityRef& self, double late) {
    const PathCorner& corner = corner_at(self, self.state.corner);
    self.set_phase(TrainPhase::at_corner);
    if (corner.wait != forever && corner.next != no_entity) {
        // With no wait it leaves in this very tick, as the think queue comes round to it again.
        const double departure = self.now() - late + double{corner.wait};
        schedule(self.context.state, self.id,
                 corner.is_jumped_to ? self.now() + next_tick + double{corner.wait}
                                     : std::max(departure, 0.0));
    }
    EntityRef{self.context, self.state.corner}.fire();
}

void leave_corner(const EntityRef& self, const Train& train, double late) {
    const PathCorner& here = corner_at(self, self.state.corner);
    if (here.next == no_entity) {
        return;
    }
    if (!corner_at(self, here.next).is_jumped_to) {
        self.state.count = static_cast<std::uint32_t>(here.speed / pace_step);
        head_for(self, train, here.next, late);
        return;
    }
    const glm::vec3 there = place_on(self, train, here.next);
    if (is_in_the_way(self.context, self.entity.body, {.offset = there})) {
        self.think_in(0.0F);
        return;
    }
    self.state.from = self.state.to = there;
    self.state.corner = here.next;
    arrive(self, 0.0);
}

}  // namespace

void on_start(const EntityRef& self, const Train& train) {
    self.state.corner = train.first_corner;
    if (!self.state.off) {
        schedule(self.context.state, self.id, self.now());
    }
}

void on_think(const EntityRef& self, const Train& train, double late) {
    // Lateness is made up on the next leg, so that a loop keeps time however long it runs.
    late = std::min(late, double{self.context.dt});
    if (self.phase<TrainPhase>() == TrainPhase::on_the_way) {
        arrive(self, late);
    } else {
        leave_corner(self, train, late);
    }
}

void on_use(const EntityRef& self, const Train& train, const Use& /*use*/) {
    if (!std::exchange(self.state.off, false) && !self.entity.toggles) {
        return;
    }
    if (self.state.due != never) {
        self.halt();
    } else if (self.phase<TrainPhase>() == TrainPhase::on_the_way) {
        head_for(self, train, self.state.corner, 0.0);
    } else {
        leave_corner(self, train, 0.0);
    }
}

void on_use(const EntityRef& self, const Elevator& /*elevator*/, const Use& use) {
    const std::span<const EntityId> corners =
        self.group(self.context.level.entities[use.by].pathtarget);
    const auto corner = std::find_if(corners.begin(), corners.end(), [&self](EntityId id) {
        return self.context.level.entities[id].is<PathCorner>();
    });
    for (const EntityId id :
         corner == corners.end() ? std::span<const EntityId>{} : self.group(self.entity.target)) {
        const EntityRef called{self.context, id};
        const Train* train = called.entity.as<Train>();
        if (train != nullptr && called.state.due == never && !called.state.gone) {
            called.state.off = false;
            head_for(called, *train, *corner, 0.0);
        }
    }
}

void on_start(const EntityRef& self, const Spinner& /*spinner*/) {
    self.state.since = self.now();
    self.state.moving = !self.state.off;
}

void on_use(const EntityRef& self, const Spinner& spinner, const Use& use) {
    if (self.entity.toggles) {
        self.halt();
        self.state.off = self.is_off_after(use);
        on_start(self, spinner);
    }
}

}  // namespace strafelab
