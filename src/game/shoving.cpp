// A mover against all the players and crates near it.
//
// Each box is first moved as if no other box were there: those that the mover carries or hits, and
// then those that these carry or hit. Usually none then overlaps another, and that is the result.
// If some do, each goes toward that place only as far as the others let it.

#include "collision/free_spot.hpp"
#include "game/shared_tick.hpp"
#include "movement/games/games.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// How far apart two boxes are along each axis; negative where they overlap.
glm::vec3 gaps_between(const Box& a, const Box& b) {
    return glm::max(a.min - b.max, b.min - a.max);
}

float widest_of(glm::vec3 gaps) {
    return std::max({gaps.x, gaps.y, gaps.z});
}

class Shover {
public:
    Shover(SharedTick& tick, GameScene& scene, BodyIndex mover, const BodyMove& move,
           glm::vec3 velocity)
        : tick_(tick), dynamics_(tick.dynamics()), shoves_(dynamics_.shoves), scene_(scene),
          mover_(mover), move_(move), velocity_(velocity) {}

    Slot run(const Box& room) {
        shoves_.clear();
        Slot blocker = no_slot;
        dynamics_.set().for_each_in(
            grown(room, glm::vec3{rider_reach}), layer::boxes, no_slot, [&](Slot slot) {
                blocker = blocker == no_slot && !try_shove(slot, mover_, move_) ? slot : blocker;
            });
        if (blocker != no_slot) {
            return blocker;
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t index = 0; index < shoves_.size(); ++index) {
            pass_on(shoves_[index]);
        }
        for (const Shove& shove : shoves_) {
            dynamics_.show_at(shove.slot, shove.player.origin);
        }
        if (std::ranges::any_of(shoves_, [this](const Shove& one) { return meets_a_box(one); })) {
            blocker = move_in_turn();
        }
        for (const Shove& shove : shoves_) {
            blocker == no_slot ? commit(shove) : dynamics_.show_at(shove.slot, shove.start);
        }
        return blocker;
    }

private:
    [[nodiscard]] bool is_crate(Slot slot) const { return dynamics_[slot].layer == layer::crate; }
    [[nodiscard]] Margin margin_for(Slot slot) const {
        return is_crate(slot) ? Margin::standard : margin_of(tick_.settings.model);
    }

    /// Lists what a body's move does to one box, with no other box in the way. Returns false if the
    /// box cannot give way.
    bool try_shove(Slot slot, BodyIndex pusher, const BodyMove& move) {
        const DynamicBody& body = dynamics_[slot];
        scene_.see({&dynamics_.set(), slot, layer::mover});
        Shove shove{slot, body.position, {.origin = body.position}};
        bool has_new_ride = false;
        if (is_crate(slot)) {
            shove.is_carried = body.crate.on_ground && body.crate.ground == move.to.id;
            if (Pusher{scene_, pusher, body.box, Margin::standard}.move(
                    shove.player.origin, move, shove.is_carried) == Outcome::blocked) {
                return false;
            }
        } else {
            const Participant& participant = tick_.players[body.player];
            Pushes pushes;
            pushes.ride = participant.ride;
            shove.player = participant.state.player;
            shove.is_carried = participant.ride.body == move.to.id;
            if (!push_player(shove.player, tick_.settings, scene_, pusher, move, velocity_,
                             pushes)) {
                return false;
            }
            shove.ride = pushes.ride;
            shove.face = pushes.contacts.empty() ? Contact{} : pushes.contacts[0];
            has_new_ride = shove.ride.body != participant.ride.body;
        }
        if (shove.is_carried || has_new_ride || shove.player.origin != shove.start) {
            shove.turned = shove.is_carried ? move.degrees * move.hinge.axis.z : 0.0F;
            shoves_.push_back(shove);
        }
        return true;
    }

    /// A box that has been moved is a mover in its turn. One that cannot give way to it stays, and
    /// so is found to overlap.
    void pass_on(const Shove& shove) {
        const PosedBody& posed = dynamics_.set()[shove.slot];
        BodyMove move{posed, posed};
        move.to.transform.offset = shove.player.origin;
        const Box room =
            grown(united(move.from.bounds(), move.to.bounds()), glm::vec3{rider_reach});
        const std::size_t listed = shoves_.size();
        dynamics_.set().for_each_in(room, dynamics_[shove.slot].solid_layers() & layer::boxes,
                                    shove.slot, [&](Slot slot) {
                                        if (std::ranges::count(shoves_, slot, &Shove::slot) == 0) {
                                            try_shove(slot, first_dynamic_body + shove.slot, move);
                                        }
                                    });
        for (Shove& next : std::span{shoves_}.subspan(listed)) {
            next.turned = next.is_carried ? shove.turned : 0.0F;
        }
    }

    /// Whether it ends in another box, or has gone through one that stays where it is.
    [[nodiscard]] bool meets_a_box(const Shove& shove) const {
        const DynamicBody& body = dynamics_[shove.slot];
        const Sweep way{shove.start, shove.player.origin, body.box};
        bool meets = false;
        dynamics_.set().for_each_in(
            swept_bounds(way), body.solid_layers() & layer::boxes, shove.slot, [&](Slot slot) {
                const PosedBody& other = dynamics_.set()[slot];
                const bool stays = other.transform.offset == dynamics_[slot].position;
                meets = meets ||
                        widest_of(gaps_between(moved(body.box, way.to), other.bounds())) < 0.0F ||
                        (stays && scene_.sweep_body(other, way).fraction < 1.0F);
            });
        return meets;
    }

    /// Returns a box that is then still in the mover's way, or `no_slot`.
    Slot move_in_turn() {
        const glm::vec3 shift = move_.to.transform.offset - move_.from.transform.offset;
        std::ranges::sort(shoves_, {}, [shift](const Shove& shove) {
            return std::pair{-glm::dot(shove.start, shift), shove.slot};
        });
        for (const Shove& shove : shoves_) {
            dynamics_.show_at(shove.slot, shove.start);
        }
        // The second round is for a box that had to wait for one behind it in the order.
        for (int round = 0; round < 2; ++round) {
            for (const Shove& shove : shoves_) {
                approach(shove);
            }
        }
        for (Shove& shove : shoves_) {
            const DynamicBody& body = dynamics_[shove.slot];
            const glm::vec3 wanted =
                std::exchange(shove.player.origin, dynamics_.set()[shove.slot].transform.offset);
            const glm::vec3 end = shove.player.origin;
            // A fast mover may have gone right through a box that fell far short.
            const bool fell_short =
                glm::any(glm::greaterThan(glm::abs(wanted - end), 0.5F * extent(body.box)));
            if (fell_short || scene_
                                  .sweep_body(move_.to, {end, end, body.box, Blockers::all,
                                                         margin_for(shove.slot)})
                                  .starts_solid) {
                return shove.slot;
            }
        }
        return no_slot;
    }

    void approach(const Shove& shove) {
        const DynamicBody& body = dynamics_[shove.slot];
        const glm::vec3 from = dynamics_.set()[shove.slot].transform.offset;
        scene_.see(dynamics_.view_from(shove.slot));
        glm::vec3 end = Pusher{scene_, mover_, body.box, margin_for(shove.slot)}.pushed(
            from, shove.player.origin - from);
        if (tick_.world.movers_on_grid && !is_crate(shove.slot)) {
            land_on_grid(scene_, end, from, body.box);
        }
        dynamics_.show_at(shove.slot, end);
    }

    void commit(const Shove& shove) {
        DynamicBody& body = dynamics_[shove.slot];
        dynamics_.move(shove.slot, shove.player.origin, body.box);
        dynamics_.show_at(shove.slot, shove.player.origin);
        if (shove.is_carried) {
            body.ride_velocity = velocity_;
            body.ridden_at = tick_.world.time;
        }
        if (is_crate(shove.slot)) {
            dynamics_.wake(shove.slot);
            return;
        }
        Participant& participant = tick_.players[body.player];
        participant.state.player = shove.player;
        participant.ride = shove.ride;
        participant.events.turned += shove.turned;
        if (shove.face.normal != zero_vector) {
            participant.pushed_by = shove.face;
        }
    }

    SharedTick& tick_;
    Dynamics& dynamics_;
    std::vector<Shove>& shoves_;
    GameScene& scene_;
    BodyIndex mover_;
    const BodyMove& move_;
    glm::vec3 velocity_;
};

}  // namespace

Slot shove_boxes(SharedTick& tick, GameScene& scene, BodyIndex mover, const BodyMove& move,
                 const Box& room, glm::vec3 velocity) {
    return Shover{tick, scene, mover, move, velocity}.run(room);
}

glm::vec3 kept_apart(const Dynamics& dynamics, Slot slot, const CollisionScene& scene,
                     Margin margin) {
    const DynamicBody& body = dynamics[slot];
    const glm::vec3 size = glm::abs(body.position) + glm::max(-body.box.min, body.box.max);
    const float least_gap = std::max(widest_of(size) * 0x1p-22F, 1.0F / 1024.0F);
    glm::vec3 position = body.position;
    dynamics.set().for_each_in(grown(body.bounds(), glm::vec3{least_gap}),
                               body.solid_layers() & layer::boxes, slot, [&](Slot other) {
                                   const Box own = moved(body.box, position);
                                   const Box bounds = dynamics[other].bounds();
                                   const glm::vec3 gaps = gaps_between(own, bounds);
                                   const float gap = widest_of(gaps);
                                   if (std::abs(gap) >= least_gap) {
                                       return;
                                   }
                                   const int axis = gap == gaps.z ? 2 : (gap == gaps.x ? 0 : 1);
                                   glm::vec3 way{0.0F};
                                   way[axis] = (2.0F * least_gap - gap) *
                                               (own.min[axis] < bounds.min[axis] ? -1.0F : 1.0F);
                                   const Hit hit = scene.sweep_past(
                                       first_dynamic_body + other,
                                       {position, position + way, body.box, Blockers::all, margin});
                                   position = hit.starts_solid ? position : hit.end;
                               });
    return position;
}

}  // namespace strafelab
