#pragma once

// The loop in which moving bodies carry the player, push the player or are blocked. The sandbox's
// entities and a user's `Mover`s both go through it.

#include "base/box.hpp"
#include "base/fixed_list.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/pusher.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/mover.hpp>

#include <algorithm>
#include <cassert>

namespace strafelab {

/// The body that has carried the player through this tick.
struct Ride {
    BodyId body = 0;
    glm::vec3 velocity{0.0F};
};

/// The bodies that the player has blocked in this tick, in order. So that there can be any number
/// without an allocation, a full list is continued by another in a deeper stack frame.
struct BlockedBodies {
    struct Entry {
        BodyIndex body = 0;
        std::uint32_t tag = 0;  ///< What `hold_back` returned.
    };

    const BlockedBodies* earlier = nullptr;
    ScratchList<Entry, 64> entries;

    [[nodiscard]] bool has(BodyIndex body) const {
        return std::ranges::binary_search(entries, body, {}, &Entry::body) ||
               (earlier != nullptr && earlier->has(body));
    }

    template <class Visit>
    void for_each(const Visit& visit) const {
        if (earlier != nullptr) {
            earlier->for_each(visit);
        }
        std::ranges::for_each(entries, visit);
    }
};

/// What the bodies' moves have done to the player.
struct Pushes {
    Ride ride;
    float turned = 0.0F;     ///< Degrees of yaw.
    BodyId squeezed_by = 0;  ///< The first body that was blocked.
    Contacts contacts;       ///< The faces that pushed.
};

/// The move of a user's mover from its `from`.
[[nodiscard]] BodyMove move_of(const Mover& mover, const Placement& to, bool on_grid);

/// All the space that such a move passes through.
[[nodiscard]] Box room_of(const BodyMove& move);

/// Lets one body make its move. Returns false, with the player where they were, if it is blocked.
/// `velocity` is the body's.
bool push_player(Player& player, const Settings& settings, const CollisionScene& scene,
                 BodyIndex body, const BodyMove& move, glm::vec3 velocity, Pushes& pushes);

/// Whether a player takes on the velocity of a moving floor on leaving it.
[[nodiscard]] inline bool takes_floor_velocity(const Settings& settings) {
    const GameRow& row = row_of(settings.model);
    return row.keeps_mover_speed ||
           (row.has(rule::ground_velocity) && settings.variants.ground_velocity);
}

/// For such a player, whose floor has changed in this tick. The velocity of no floor is zero.
void change_floor(Player& player, const Settings& settings, glm::vec3 left, glm::vec3 boarded);

/// The first body after `last` that is moving and may touch the player; 0 if there is none.
template <class Movers>
[[nodiscard, gnu::always_inline]] inline BodyIndex
next_mover(const Movers& movers, const Player& player, const Box& box, BodyIndex last) {
    const Float4 origin{player.origin};
    BodyIndex next = 0;
    movers.scene().for_each_solid(Float4{box.min} + origin - Float4{1.0F},
                                  Float4{box.max} + origin + Float4{1.0F}, [&](BodyIndex body) {
                                      next = next == 0 && body > last && movers.is_moving(body)
                                                 ? body
                                                 : next;
                                  });
    return next;
}

/// Lets each moving body near the player make its move, in order, and then calls
/// `finish(blocked bodies)`. `pushes.ride` starts as the body underfoot. `Movers` has:
///
///     scene()                  the scene that the bodies are in
///     is_moving(body)
///     begin_move(body, blocked)  gives the `BodyMove`, and makes the scene show the bodies up to
///                              this one as moved, except for those that are blocked
///     velocity_of(body)
///     hold_back(body)          takes its move back, and gives a tag for `BlockedBodies`
template <class Movers, class Finish>
auto move_bodies(Movers& movers, Player& player, const Settings& settings, Pushes& pushes,
                 const Finish& finish, const BlockedBodies* earlier = nullptr)
    -> decltype(finish(*earlier)) {
    const Box box = box_of(settings.body, player.crouched);
    BlockedBodies blocked;
    blocked.earlier = earlier;
    BodyIndex body = earlier != nullptr ? earlier->entries.back().body : 0;
    while ((body = next_mover(movers, player, box, body)) != 0) {
        assert(!blocked.entries.full() && !blocked.has(body));
        const BodyMove move = movers.begin_move(body, blocked);
        if (!push_player(player, settings, movers.scene(), body, move, movers.velocity_of(body),
                         pushes)) {
            blocked.entries.add({body, movers.hold_back(body)});
            if (blocked.entries.full()) {
                return move_bodies(movers, player, settings, pushes, finish, &blocked);
            }
        }
    }
    return finish(blocked);
}

}  // namespace strafelab
