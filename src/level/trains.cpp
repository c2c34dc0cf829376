// Trains, and the corners that they go by.

#include "level/classes.hpp"

#include <set>

namespace strafelab {
namespace {

MachineId corner_named(const Workshop& shop, std::string_view name) {
    return shop.machine_of(shop.entities().named(name).first_corner);
}

/// The bounds of all the corners from one on. Each is worked out once, however many trains use it.
class Routes {
public:
    explicit Routes(const std::deque<Machine>& machines)
        : machines_(machines), bounds_(machines.size()), seen_(machines.size()) {}

    Box from(MachineId first) {
        std::vector<MachineId> way;
        Box bounds = no_box();
        MachineId at = first;
        for (; at != no_machine && !seen_[at]; at = machines_[at].as<PathCorner>()->next) {
            seen_[at] = true;
            bounds_[at] = no_box();
            bounds = united(bounds, {machines_[at].start, machines_[at].start});
            way.push_back(at);
        }
        // Corners that come later on the way get the earlier ones too, which does no harm.
        bounds = at == no_machine ? bounds : united(bounds, bounds_[at]);
        for (const MachineId corner : way) {
            bounds_[corner] = bounds;
        }
        return bounds;
    }

private:
    const std::deque<Machine>& machines_;
    std::vector<Box> bounds_;
    std::vector<bool> seen_;
};

}  // namespace

void add_train(Workshop& shop, const Keys& keys) {
    const Role role = keys.in(Dialect::half_life) && keys.flag(8) ? Role::scenery : Role::obstacle;
    if (shop.entities().named(keys.text("target")).first_corner == nullptr) {
        if (keys.text("target").empty() || shop.entities().named(keys.text("target")).exists) {
            keys.warn("this func_train targets no path_corner, so it stands still");
        }
        add_fixture(shop, keys, role);
        return;
    }
    Shape shape = shop.shape(keys, role);
    const Box bounds = is_empty(shape.bounds) ? Box{} : shape.bounds;
    const glm::vec3 anchor = keys.by_game(bounds.min, bounds.min, shop.pivot(keys), centre(bounds));
    Machine& machine = shop.add(keys, Train{anchor, std::abs(keys.speed(100.0F))});
    machine.starts_off = keys.is_named() && !keys.by_game(false, keys.flag(1), true, false);
    machine.toggles = keys.by_game(false, keys.flag(2), false, true);
    machine.target = 0;
    shop.give_body(std::move(shape), Accent::mover);
}

void add_path_corner(Workshop& shop, const Keys& keys) {
    if (!shop.entities().has_class("func_train")) {
        shop.leave_idle(keys);
        return;
    }
    const float wait = keys.nonzero("wait", keys.in(Dialect::quake) ? 0.1F : 0.0F);
    const bool halts = keys.in(Dialect::half_life) ? keys.flag(1) || wait < 0.0F
                                                   : wait < 0.0F && !keys.in(Dialect::quake3);
    const bool has_speed = keys.in(Dialect::quake3) || keys.in(Dialect::half_life);
    Machine& machine =
        shop.add(keys, PathCorner{.wait = halts ? for_good : std::max(wait, 0.0F),
                                  .speed = has_speed && keys.number("speed", 0.0F) != 0.0F
                                               ? std::abs(keys.speed(0.0F))
                                               : 0.0F,
                                  .is_jumped_to = keys.flag(keys.by_game(0U, 1U, 0U, 2U))});
    machine.start = keys.origin();
    machine.travel = {machine.start, machine.start};
    machine.target =
        keys.in(Dialect::quake)
            ? 0
            : shop.group(keys.text(keys.by_game("", "pathtarget", "target", "message")));
    if (!keys.in(Dialect::quake2)) {
        machine.message.clear();
    }
}

void add_elevator(Workshop& shop, const Keys& keys) {
    shop.add(keys, Elevator{});
}

void link_trains(Workshop& shop) {
    std::deque<Machine>& machines = shop.machines();
    for (MachineId id = 0; id < machines.size(); ++id) {
        if (PathCorner* corner = std::get_if<PathCorner>(&machines[id].kind)) {
            corner->next = corner_named(shop, shop.keys_of(id).text("target"));
        }
    }

    Routes routes{machines};
    Box calls = no_box();  // Wherever an elevator may send a train.
    std::set<GroupId> called;
    for (MachineId id = 0; id < machines.size(); ++id) {
        calls = united(calls, routes.from(corner_named(shop, shop.keys_of(id).text("pathtarget"))));
        if (machines[id].is<Elevator>()) {
            called.insert(machines[id].target);
        }
    }

    for (MachineId id = 0; id < machines.size(); ++id) {
        if (Train* train = std::get_if<Train>(&machines[id].kind)) {
            const Keys keys = shop.keys_of(id);
            train->first_corner = corner_named(shop, keys.text("target"));
            const bool is_called = called.contains(shop.group(keys.text("targetname")));
            machines[id].start = machines[train->first_corner].start - train->anchor;
            machines[id].travel =
                moved(united(routes.from(train->first_corner), is_called ? calls : no_box()),
                      -train->anchor);
        }
    }
}

}  // namespace strafelab
