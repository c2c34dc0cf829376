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
    FirstMoverTick(const EntityRef& self, const FirstMover& mover)
        : self_(self), context_(self.context), mover_(mover), state_(self.state),
          body_(self.entity.body), length_(glm::distance(mover.rest, mover.away)),
          outbound_((state_.phase & first_mover_outbound) != 0),
          ridden_((state_.phase & first_mover_ridden) != 0) {}

    void run() {
        choose_direction();
        const float stride = mover_.speed * context_.dt;
        const float travelled =
            std::clamp(state_.travelled + (outbound_ ? stride : -stride), 0.0F, length_);
        if (travelled != state_.travelled && !advance_to(travelled)) {
            // Turn back, and stay away long enough for the player to get out.
            outbound_ = !outbound_;
            state_.wait = 1.0F;
        }
        self_.set_phase((outbound_ ? first_mover_outbound : 0) |
                        (ridden_ ? first_mover_ridden : 0));
    }

private:
    [[nodiscard]] float ground_reach() const {
        return row_of(context_.settings.model).ground_reach;
    }

    /// Its sensor: whether the player is over its deck, by no more than `within`.
    [[nodiscard]] bool senses_player(float within) const {
        const glm::vec3 origin = context_.player.origin;
        const Sweep down{origin, origin - within * upward, context_.box()};
        if (context_.state.noclip) {
            return false;
        }
        const Hit hit = context_.scene.sweep_body(body_, {state_.from}, down);
        // A deck that is flush with the floor around it counts.
        return is_floor(hit.normal) &&
               (hit.fraction - context_.scene.sweep(down).fraction) * within < 0.25F;
    }

    /// A lift whose deck is at the player's feet waits to be boarded.
    [[nodiscard]] bool is_called() const {
        const Box body = moved(context_.box(), context_.player.origin);
        const float deck_above_feet =
            context_.level.bodies[body_].bounds.max.z + mover_.rest.z - body.min.z;
        const bool is_at_hand = deck_above_feet > -FirstMover::hop_room &&
                                deck_above_feet <= context_.settings.ground.step_height;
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
            state_.wait = std::max(0.0F, state_.wait - context_.dt);
            outbound_ = outbound_ && state_.wait > 0.0F;
        }
        ridden_ = ridden;
    }

    /// Returns false, having changed nothing, if the player is in the way and cannot give way.
    bool advance_to(float travelled) {
        const glm::vec3 offset = offset_of(mover_, travelled);
        const Outcome outcome = push_player(
            context_, body_, {{state_.from}, {offset}, senses_player(ground_reach()), false});
        if (outcome == Outcome::blocked) {
            return false;
        }
        state_.travelled = travelled;
        state_.from = state_.to = offset;
        if (outcome != Outcome::missed) {
            free_player(context_);
        }
        return true;
    }

    const EntityRef& self_;
    TickContext& context_;
    const FirstMover& mover_;
    EntityState& state_;
    BodyId body_;
    float length_;
    bool outbound_;
    bool ridden_;
};

}  // namespace

glm::vec3 offset_of(const FirstMover& mover, float travelled) {
    return on_grid(mover.rest + unit(mover.away - mover.rest) * travelled, eighth);
}

void on_think(const EntityRef& self, const FirstMover& mover, double /*late*/) {
    const EntityState before = self.state;
    FirstMoverTick{self, mover}.run();
    if (self.state != before) {
        self.think_in(0.0F);
    }
}

}  // namespace strafelab
