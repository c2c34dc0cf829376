#include "game/dynamics.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace strafelab {
namespace {

/// How far around it a body's sweeps usually go. A player's fill a `CollisionCache`.
float reach_of(Layers kind) {
    return kind == layer::crate ? 4.0F : (kind == layer::trigger ? 0.0F : 44.0F);
}

bool is_free(const DynamicBody& body) {
    return body.layer == 0 && !body.is_changed;
}

std::shared_ptr<const detail::BodyShape> any_box_shape() {
    detail::BodyShape shape{World{{Brush::box({glm::vec3{0.0F}, glm::vec3{1.0F}})}}, std::nullopt};
    shape.is_any_box = true;
    return std::make_shared<const detail::BodyShape>(std::move(shape));
}

}  // namespace

Slot Dynamics::slot_of(BodyId id) const {
    Slot slot = id % slot_count;
    if (id < first_dynamic_body) {
        const auto found = std::ranges::lower_bound(bodies_, id, {}, &DynamicBody::id);
        slot = static_cast<Slot>(found - bodies_.begin());
    }
    return slot < size() && bodies_[slot].id == id && bodies_[slot].layer != 0 ? slot : no_slot;
}

Slot Dynamics::free_slot() const {
    return free_slots_ == 0
               ? size()
               : static_cast<Slot>(std::ranges::find_if(bodies_, is_free) - bodies_.begin());
}

BodyId Dynamics::next_id() const {
    const Slot slot = free_slot();
    if (slot == size()) {
        return slot < slot_count ? first_dynamic_body + slot : 0;
    }
    return first_dynamic_body + (bodies_[slot].id + slot_count) % first_dynamic_body;
}

void Dynamics::make_room() {
    if (!box_shape_) {
        box_shape_ = any_box_shape();
    }
    set_.resize(bodies_.size());
    for (ReservedVector<Slot>* slots : {&awake_crates, &moving_movers, &changed_}) {
        slots->make_room(bodies_.size());
    }
    shoves.make_room(bodies_.size());
}

void Dynamics::list(Slot slot, bool on_grid) {
    const DynamicBody& body = bodies_[slot];
    if (body.mover) {
        show_mover(slot, move_of(*body.mover, body.mover->from, on_grid).to);
    } else if (body.layer != 0) {
        show_at(slot, body.position);
    } else {
        hide(slot);
    }
    if (body.crate.is_awake) {
        awake_crates.push_back(slot);
    }
    if (body.is_moving) {
        moving_movers.push_back(slot);
    }
    if (body.is_changed) {
        changed_.push_back(slot);
    }
}

Slot Dynamics::add(const DynamicBody& body, bool on_grid) {
    assert(body.layer != 0 && (body.id == next_id() || body.id < first_dynamic_body));
    const Slot slot = free_slot();
    if (slot == size()) {
        bodies_.push_back(body);
        make_room();
    } else {
        bodies_[slot] = body;
        --free_slots_;
    }
    bodies_[slot].path_start = bodies_[slot].path_end = body.position;
    bodies_[slot].is_changed = true;
    list(slot, on_grid);
    return slot;
}

void Dynamics::remove(Slot slot) {
    DynamicBody& body = bodies_[slot];
    assert(body.layer != 0 && body.id >= first_dynamic_body);
    wake_crates_near(set_[slot].bounds());
    hide(slot);
    mark_changed(slot);
    std::erase(awake_crates, slot);
    std::erase(moving_movers, slot);
    body = {.id = body.id, .is_changed = true};
}

void Dynamics::assign(std::vector<DynamicBody> bodies, bool on_grid) {
    bodies_ = std::move(bodies);
    set_ = {};
    make_room();
    refresh(on_grid);
}

void Dynamics::refresh(bool on_grid) {
    for (ReservedVector<Slot>* slots : {&awake_crates, &moving_movers, &changed_}) {
        slots->clear();
    }
    for (Slot slot = 0; slot < size(); ++slot) {
        list(slot, on_grid);
    }
    free_slots_ = static_cast<std::size_t>(std::ranges::count_if(bodies_, is_free));
}

void Dynamics::show_at(Slot slot, glm::vec3 position) {
    const DynamicBody& body = bodies_[slot];
    assert(body.layer != 0 && !body.mover);
    set_.place(slot, {box_shape_.get(), body.id, true, {.offset = position}, body.box}, body.layer,
               reach_of(body.layer));
}

void Dynamics::hide(Slot slot) {
    set_.place(slot, {.present = false}, 0, 0.0F);
}

void Dynamics::mark_changed(Slot slot) {
    if (!std::exchange(bodies_[slot].is_changed, true)) {
        changed_.push_back(slot);
    }
}

void Dynamics::move(Slot slot, glm::vec3 position, const Box& box) {
    DynamicBody& body = bodies_[slot];
    if (position == body.position && box.max == body.box.max && box.min == body.box.min &&
        set_[slot].present) {
        return;
    }
    set_.for_each_in(grown(body.bounds(), glm::vec3{1.0F}), layer::crate, slot, [&](Slot other) {
        if (bodies_[other].crate.ground == body.id) {
            wake(other);
        }
    });
    body.position = position;
    body.box = box;
    body.path_end = body.is_path_closed ? body.path_end : position;
    mark_changed(slot);
    show_at(slot, position);
}

void Dynamics::put(Slot slot, glm::vec3 position, const Box& box, bool keeps_path) {
    DynamicBody& body = bodies_[slot];
    body.is_path_closed = true;
    move(slot, position, box);
    mark_changed(slot);
    if (!keeps_path) {
        body.is_path_closed = false;
        body.path_start = body.path_end = position;
    }
}

void Dynamics::wake(Slot crate) {
    assert(bodies_[crate].layer == layer::crate);
    if (!std::exchange(bodies_[crate].crate.is_awake, true)) {
        awake_crates.push_back(crate);
    }
}

void Dynamics::wake_crates_near(const Box& box) {
    set_.for_each_in(grown(box, glm::vec3{1.0F}), layer::crate, no_slot,
                     [this](Slot crate) { wake(crate); });
}

void Dynamics::start_mover(Slot mover) {
    assert(bodies_[mover].mover);
    if (!std::exchange(bodies_[mover].is_moving, true)) {
        moving_movers.push_back(mover);
    }
}

void Dynamics::forget_changes() {
    for (const Slot slot : changed_) {
        DynamicBody& body = bodies_[slot];
        body.is_changed = body.is_path_closed = false;
        body.path_start = body.path_end = body.position;
        free_slots_ += body.layer == 0 ? 1 : 0;
    }
    changed_.clear();
}

bool Dynamics::operator==(const Dynamics& other) const {
    return std::ranges::equal(bodies_, other.bodies_, [](const auto& a, const auto& b) {
        return a.id == b.id && (a.layer != layer::crate || a.position == b.position) &&
               a.crate == b.crate;
    });
}

}  // namespace strafelab
