#include "solve/legs.hpp"

namespace strafelab {

void disarm(Machine& machine) {
    machine.target = machine.killtarget = 0;
    machine.is_shootable = false;
    if (auto* trigger = std::get_if<Trigger>(&machine.kind)) {
        trigger->gives = 0;
    } else if (auto* marker = std::get_if<Marker>(&machine.kind)) {
        marker->gives = 0;
    }
}

void replay(const Node& node, Pilot& pilot, const std::function<void()>& visit) {
    pilot.restart();
    for (const Stroke& stroke : strokes_of(node)) {
        pilot.begin(stroke);
        for (int tick = 0; tick < stroke.ticks; ++tick) {
            std::ignore = pilot.tick();
            visit();
        }
    }
}

LegFinder::LegFinder(Expedition& expedition, const Node& route) : expedition_(expedition) {
    Pilot& pilot = *expedition.pilots.front();
    const Deeds& deeds = expedition.deeds;
    const GameState& start = expedition.problem.start;
    std::vector<bool> was_set_off(start.machines.size());
    for (const MachineId cause : deeds.causes) {
        was_set_off[cause] = deeds.is_set_off(cause, start);
    }
    std::uint32_t progress = Deeds::course_progress(start);
    Foothold foothold;
    Foothold at_shot;

    const auto end_leg = [&](MachineId cause, std::uint32_t reached) {
        const Player& player = pilot.player();
        const bool is_shot = cause != no_machine && expedition.level.machines[cause].is_shootable &&
                             at_shot.place != 0;
        Leg leg{cause, reached, (is_shot ? at_shot : foothold).place,
                player.origin + 8.0F * unit(player.velocity)};
        if (cause != no_machine && expedition.level.machines[cause].body != 0) {
            leg.aim = deeds.middle_of(cause, pilot.state());
        }
        for (MachineId id = 0; id < start.machines.size(); ++id) {
            const MachineState& now = pilot.state().machines[id];
            leg.is_open.push_back(now != start.machines[id] || now.moving || now.gone ||
                                  now.count > 0);
        }
        legs_.push_back(std::move(leg));
    };
    replay(route, pilot, [&] {
        inputs_.push_back(pilot.input());
        path_.push_back(pilot.player().origin);
        foothold = pilot.is_held_up() ? Foothold{cell_of(path_.back(), place_size), pilot.ticks()}
                                      : foothold;
        at_shot = pilot.input().fire ? foothold : at_shot;
        for (const MachineId cause : deeds.causes) {
            const bool is_set_off = deeds.is_set_off(cause, pilot.state());
            if (is_set_off && !was_set_off[cause] && pilot.ticks() < route.ticks) {
                end_leg(cause, 0);
            }
            was_set_off[cause] = is_set_off;
        }
        const std::uint32_t now = Deeds::course_progress(pilot.state());
        if (expedition.lookout.goal().is_finish && now > progress && pilot.ticks() < route.ticks) {
            end_leg(no_machine, progress = now);
        }
    });
    end_leg(no_machine, 0);
    const auto marks = std::span{expedition.lookout.goal().marks};
    expedition.lookout.for_each_reached(pilot.state(), [&](std::size_t mark) {
        if (mark < marks.size() && marks[mark].machine == no_machine) {
            legs_.back().aim = aim_for(marks[mark]);
        }
    });
    untried_ = legs_.size();
}

bool LegFinder::still_arrives() const {
    GameState state = expedition_.problem.start;
    SceneCache cache{without_->bodies};
    for (std::size_t tick = 0; tick < inputs_.size(); ++tick) {
        play_tick(state, inputs_[tick], expedition_.problem.tuning, *without_, cache);
        ++expedition_.pilots.front()->ticks_played;
        if (state.player.origin != path_[tick]) {
            return false;
        }
    }
    return expedition_.lookout.is_reached(state);
}

bool LegFinder::step() {
    while (untried_ > 0 && legs_[untried_ - 1].cause == no_machine) {
        --untried_;
    }
    if (untried_ == 0) {
        return false;
    }
    if (!without_) {
        without_ = expedition_.level;
    }
    const MachineId cause = legs_[--untried_].cause;
    disarm(without_->machines[cause]);
    if (still_arrives()) {
        const auto is_its = [cause](const Leg& leg) { return leg.cause == cause; };
        untried_ -= static_cast<std::size_t>(
            std::ranges::count_if(std::span{legs_}.first(untried_), is_its));
        std::erase_if(legs_, is_its);
    } else {
        without_->machines[cause] = expedition_.level.machines[cause];
    }
    return true;
}

}  // namespace strafelab
