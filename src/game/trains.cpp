// Trains, and all that rotates, bobs or swings.

#include "game/behaviours.hpp"
#include "game/pushing.hpp"

namespace strafelab {
namespace {

enum class TrainPhase : std::uint8_t { at_corner, on_the_way };

const PathCorner& corner_at(const Part& part, MachineId id) {
    return *part.works.level.machines[id].as<PathCorner>();
}

glm::vec3 place_on(const Part& part, const Train& train, MachineId corner) {
    return part.works.level.machines[corner].start - train.anchor;
}

/// A train's `count` is the speed that a corner has set for this leg, in these steps; 0 for its
/// own.
constexpr float pace_step = 1.0F / 1024.0F;

void head_for(const Part& part, const Train& train, MachineId corner, double late) {
    const float speed =
        part.state.count == 0 ? train.speed : static_cast<float>(part.state.count) * pace_step;
    part.state.corner = corner;
    part.set_phase(TrainPhase::on_the_way);
    part.travel_to(place_on(part, train, corner), speed, late);
}

void arrive(const Part& part, double late) {
    const PathCorner& corner = corner_at(part, part.state.corner);
    part.set_phase(TrainPhase::at_corner);
    if (corner.wait != for_good && corner.next != no_machine) {
        // With no wait it leaves in this very tick, as the agenda comes round to it again.
        const double departure = part.now() - late + double{corner.wait};
        schedule(part.works.state, part.id,
                 corner.is_jumped_to ? part.now() + next_tick + double{corner.wait}
                                     : std::max(departure, 0.0));
    }
    Part{part.works, part.state.corner}.fire();
}

void leave_corner(const Part& part, const Train& train, double late) {
    const PathCorner& here = corner_at(part, part.state.corner);
    if (here.next == no_machine) {
        return;
    }
    if (!corner_at(part, here.next).is_jumped_to) {
        part.state.count = static_cast<std::uint32_t>(here.speed / pace_step);
        head_for(part, train, here.next, late);
        return;
    }
    const glm::vec3 there = place_on(part, train, here.next);
    if (is_in_the_way(part.works, part.machine.body, {.offset = there})) {
        part.wake_in(0.0F);
        return;
    }
    part.state.from = part.state.to = there;
    part.state.corner = here.next;
    arrive(part, 0.0);
}

}  // namespace

void on_start(const Part& part, const Train& train) {
    part.state.corner = train.first_corner;
    if (!part.state.off) {
        schedule(part.works.state, part.id, part.now());
    }
}

void on_wake(const Part& part, const Train& train, double late) {
    // Lateness is made up on the next leg, so that a loop keeps time however long it runs.
    late = std::min(late, double{part.works.dt});
    if (part.phase<TrainPhase>() == TrainPhase::on_the_way) {
        arrive(part, late);
    } else {
        leave_corner(part, train, late);
    }
}

void on_use(const Part& part, const Train& train, const Use& /*use*/) {
    if (!std::exchange(part.state.off, false) && !part.machine.toggles) {
        return;
    }
    if (part.state.due != never) {
        part.halt();
    } else if (part.phase<TrainPhase>() == TrainPhase::on_the_way) {
        head_for(part, train, part.state.corner, 0.0);
    } else {
        leave_corner(part, train, 0.0);
    }
}

void on_use(const Part& part, const Elevator& /*elevator*/, const Use& use) {
    const std::span<const MachineId> corners =
        part.group(part.works.level.machines[use.by].pathtarget);
    const auto corner = std::find_if(corners.begin(), corners.end(), [&part](MachineId id) {
        return part.works.level.machines[id].is<PathCorner>();
    });
    for (const MachineId id :
         corner == corners.end() ? std::span<const MachineId>{} : part.group(part.machine.target)) {
        const Part called{part.works, id};
        const Train* train = called.machine.as<Train>();
        if (train != nullptr && called.state.due == never && !called.state.gone) {
            called.state.off = false;
            head_for(called, *train, *corner, 0.0);
        }
    }
}

void on_start(const Part& part, const Spinner& /*spinner*/) {
    part.state.since = part.now();
    part.state.moving = !part.state.off;
}

void on_use(const Part& part, const Spinner& spinner, const Use& use) {
    if (part.machine.toggles) {
        part.halt();
        part.state.off = part.is_off_after(use);
        on_start(part, spinner);
    }
}

}  // namespace strafelab
