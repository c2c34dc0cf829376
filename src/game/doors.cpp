#include "game/doors.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "game/placing.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// A rider who hops is still aboard.
constexpr float hop_room = 64.0F;

class MoverTick {
public:
    MoverTick(GameState& game, const Settings& settings, const Level& level, std::size_t index)
        : game_(game), settings_(settings), scene_(level, game.movers), index_(index),
          mover_(level.movers[index]), state_(game.movers[index]),
          box_(player_box(settings, game.player.crouched)),
          length_(glm::distance(mover_.rest, mover_.away)) {}

    void run() {
        choose_direction();
        const float stride = mover_.speed * tick_length(settings_);
        const float travelled =
            std::clamp(state_.travelled + (state_.outbound ? stride : -stride), 0.0F, length_);
        if (travelled != state_.travelled && !advance_to(travelled)) {
            // Turn back, and stay away long enough for the player to get out.
            state_.outbound = !state_.outbound;
            state_.wait = 1.0F;
        }
    }

private:
    [[nodiscard]] bool stands_on(float within) const {
        const glm::vec3 origin = game_.player.origin;
        const Sweep down{origin, origin - within * upward, box_};
        if (game_.noclip ||
            !overlap(swept_bounds(down), moved(mover_.bounds, offset_of(mover_, state_)))) {
            return false;
        }
        const Hit hit = scene_.sweep_mover(index_, down);
        // A deck that is flush with the floor around it counts.
        return is_floor(hit.normal) &&
               (hit.fraction - scene_.sweep(down).fraction) * within < 0.25F;
    }

    /// A lift whose deck is at the player's feet waits to be boarded.
    [[nodiscard]] bool is_called() const {
        const Box body = moved(box_, game_.player.origin);
        const float deck_above_feet = mover_.bounds.max.z + mover_.rest.z - body.min.z;
        const bool is_at_hand =
            deck_above_feet > -hop_room && deck_above_feet <= settings_.ground.step_height;
        return mover_.zone && overlap(body, *mover_.zone) && !(mover_.is_lift && is_at_hand);
    }

    void choose_direction() {
        const bool ridden = mover_.is_lift && stands_on(state_.ridden ? hop_room : 1.0F);
        const bool at_far_end = state_.travelled >= length_;
        if (ridden) {
            if (!state_.ridden && (at_far_end || state_.travelled == 0.0F)) {
                state_.outbound = !at_far_end;
            }
            state_.wait = std::max(mover_.wait, 1.0F);
        } else if (is_called()) {
            state_.outbound = true;
            state_.wait = std::max(mover_.wait, 0.0F);
        } else if (at_far_end && (mover_.wait >= 0.0F || mover_.is_lift)) {
            state_.wait = std::max(0.0F, state_.wait - tick_length(settings_));
            state_.outbound = state_.outbound && state_.wait > 0.0F;
        }
        state_.ridden = ridden;
    }

    /// Returns false, having changed nothing, if the player is in the way and cannot give way.
    bool advance_to(float travelled) {
        Player& player = game_.player;
        const MoverState before = state_;
        const glm::vec3 origin = player.origin;
        const glm::vec3 offset = offset_of(mover_, state_);
        const bool rides = stands_on(1.0F);
        state_.travelled = travelled;
        const glm::vec3 shift = offset_of(mover_, state_) - offset;

        // Seen from the mover, it is the player who moves, so a fast one cannot skip through.
        const Margin margin = margin_of(settings_.model);
        const Hit meeting =
            scene_.sweep_mover(index_, {origin + shift, origin, box_, Blockers::all, margin});
        if (game_.noclip || meeting.starts_solid || (!rides && meeting.fraction == 1.0F)) {
            return true;
        }
        const Hit way =
            scene_.sweep_past_mover(index_, {origin, origin + shift, box_, Blockers::all, margin});
        player.origin = way.end;
        if (scene_.sweep_mover(index_, {way.end, way.end, box_, Blockers::all, margin})
                .starts_solid) {
            player.origin = origin;
            state_ = before;
            return false;
        }
        return true;
    }

    GameState& game_;
    const Settings& settings_;
    Scene scene_;
    std::size_t index_;
    const Mover& mover_;
    MoverState& state_;
    Box box_;
    float length_;
};

}  // namespace

void run_movers(GameState& state, const Settings& settings, const Level& level) {
    const glm::vec3 origin = state.player.origin;
    for (std::size_t index = 0; index < level.movers.size(); ++index) {
        MoverTick{state, settings, level, index}.run();
    }
    if (state.player.origin != origin) {
        free_player(state, settings, level);
    }
}

}  // namespace strafelab
