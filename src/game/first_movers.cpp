// Doors and lifts as release 1.0 ran them, tick by tick, for the runs that it saved.

#include "collision/free_spot.hpp"
#include "game/behaviours.hpp"
#include "game/placing.hpp"
#include "game/pushing.hpp"
#include "movement/rules/stance.hpp"

namespace strafelab {
namespace {

class FirstMoverTick {
public:
    FirstMoverTick(const Part& part, const FirstMover& mover)
        : part_(part), works_(part.works), mover_(mover), state_(part.state),
          body_(part.machine.body), length_(glm::distance(mover.rest, mover.away)),
          outbound_((state_.phase & first_mover_outbound) != 0),
          ridden_((state_.phase & first_mover_ridden) != 0) {}

    void run() {
        choose_direction();
        const float stride = mover_.speed * works_.dt;
        const float travelled =
            std::clamp(state_.travelled + (outbound_ ? stride : -stride), 0.0F, length_);
        if (travelled != state_.travelled && !advance_to(travelled)) {
            // Turn back, and stay away long enough for the player to get out.
            outbound_ = !outbound_;
            state_.wait = 1.0F;
        }
        part_.set_phase((outbound_ ? first_mover_outbound : 0) |
                        (ridden_ ? first_mover_ridden : 0));
    }

private:
    [[nodiscard]] float ground_reach() const { return row_of(works_.settings.model).ground_reach; }

    /// Its sensor: whether the player is over its deck, by no more than `within`.
    [[nodiscard]] bool senses_player(float within) const {
        const glm::vec3 origin = works_.player.origin;
        const Sweep down{origin, origin - within * upward, works_.box()};
        if (works_.state.noclip) {
            return false;
        }
        const Hit hit = works_.scene.sweep_body(body_, {state_.from}, down);
        // A deck that is flush with the floor around it counts.
        return is_floor(hit.normal) &&
               (hit.fraction - works_.scene.sweep(down).fraction) * within < 0.25F;
    }

    /// A lift whose deck is at the player's feet waits to be boarded.
    [[nodiscard]] bool is_called() const {
        const Box body = moved(works_.box(), works_.player.origin);
        const float deck_above_feet =
            works_.level.bodies[body_].bounds.max.z + mover_.rest.z - body.min.z;
        const bool is_at_hand = deck_above_feet > -FirstMover::hop_room &&
                                deck_above_feet <= works_.settings.ground.step_height;
        return mover_.zone && overlap(body, *mover_.zone) && !(mover_.is_lift && is_at_hand);
    }

    void choose_direction() {
        const bool ridden =
            mover_.is_lift && senses_player(ridden_ ? FirstMover::hop_room : ground_reach());
        const bool at_far_end = state_.travelled >= length_;
        if (ridden) {
            if (!ridden_ && (at_far_end || state_.travelled == 0.0F)) {
                outbound_ = !at_far_end;
            }
            state_.wait = std::max(mover_.wait, 1.0F);
        } else if (is_called()) {
            outbound_ = true;
            state_.wait = std::max(mover_.wait, 0.0F);
        } else if (at_far_end && (mover_.wait >= 0.0F || mover_.is_lift)) {
            state_.wait = std::max(0.0F, state_.wait - works_.dt);
            outbound_ = outbound_ && state_.wait > 0.0F;
        }
        ridden_ = ridden;
    }

    /// Returns false, having changed nothing, if the player is in the way and cannot give way.
    bool advance_to(float travelled) {
        const glm::vec3 offset = offset_of(mover_, travelled);
        const Outcome outcome = push_player(
            works_, body_, {{state_.from}, {offset}, senses_player(ground_reach()), false});
        if (outcome == Outcome::blocked) {
            return false;
        }
        state_.travelled = travelled;
        state_.from = state_.to = offset;
        if (outcome != Outcome::missed) {
            free_player(works_);
        }
        return true;
    }

    const Part& part_;
    Works& works_;
    const FirstMover& mover_;
    MachineState& state_;
    BodyId body_;
    float length_;
    bool outbound_;
    bool ridden_;
};

}  // namespace

glm::vec3 offset_of(const FirstMover& mover, float travelled) {
    return on_grid(mover.rest + unit(mover.away - mover.rest) * travelled, eighth);
}

void on_wake(const Part& part, const FirstMover& mover, double /*late*/) {
    const MachineState before = part.state;
    FirstMoverTick{part, mover}.run();
    if (part.state != before) {
        part.wake_in(0.0F);
    }
}

}  // namespace strafelab
