#pragma once

#include "base/reserved_vector.hpp"
#include "collision/scene.hpp"
#include "movement/games/movers.hpp"

#include <strafelab/mover.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace strafelab {

namespace layer {
constexpr Layers mover = 1;
constexpr Layers crate = 2;
constexpr Layers player = 4;
constexpr Layers ghost = 8;  ///< A player who passes through other players.
constexpr Layers trigger = 16;

constexpr Layers boxes = crate | player | ghost;
constexpr Layers solids = mover | boxes;
}  // namespace layer

/// How a crate moves.
struct CrateState {
    glm::vec3 velocity{0.0F};  ///< Relative to what it stands on.
    BodyId ground = 0;
    bool on_ground = false;
    bool is_awake = false;
    float push_speed = 0.0F;
    float friction = 0.0F;

    bool operator==(const CrateState&) const = default;
};

/// A player, a crate, or a user's mover or trigger.
struct DynamicBody {
    BodyId id = 0;
    Layers layer = 0;  ///< Which kind it is; 0 once it has been removed.
    Box box{};         ///< Around `position`. A mover has its shape instead.
    glm::vec3 position{0.0F};
    std::uint32_t player = 0;  ///< A player's place among the tick's `Participant`s.

    // What it has done since `Dynamics::forget_changes`.
    bool is_changed = false;
    bool is_path_closed = false;  ///< It has been put elsewhere since `path_end`.
    glm::vec3 path_start{0.0F};
    glm::vec3 path_end{0.0F};
    std::uint8_t pushed_axes = 0;  ///< A bit each for x and y, if players have pushed this crate.

    /// A mover's velocity, or that of the mover which carried this body. It holds only for the tick
    /// that ends at `ridden_at`.
    glm::vec3 ride_velocity{0.0F};
    double ridden_at = -1.0;

    CrateState crate{};

    /// Its `from` is where it is, and its `to` is its goal.
    std::optional<Mover> mover{};
    float mover_speed = 0.0F;
    bool is_moving = false;

    [[nodiscard]] Box bounds() const { return moved(box, position); }
    [[nodiscard]] Layers solid_layers() const {
        return layer == layer::crate    ? layer::solids
               : layer == layer::player ? layer::mover | layer::crate | layer::player
                                        : layer::mover | layer::crate;
    }
};

/// What a mover's move does to one player or crate.
struct Shove {
    Slot slot = no_slot;
    glm::vec3 start{0.0F};
    Player player{};  ///< As it would leave them. For a crate only the origin counts.
    Ride ride{};
    float turned = 0.0F;
    Contact face{};
    bool is_carried = false;
};

/// A mover that a player or a crate has held back.
struct BlockedMover {
    BodyId mover = 0;
    BodyId blocker = 0;
    std::uint8_t phase = 0;  ///< Of its entity, if it has one.
};

/// A game's dynamic bodies, and lists of those that need work, so that an idle one costs nothing.
/// Only adding a body allocates.
class Dynamics {
public:
    /// Ids count from `first_dynamic_body`, with the slot in the lowest bits. The bits above those
    /// count how often the slot has been used, so that the id of a removed body does not name the
    /// next one. A level's crates come first, and have the ids of their level bodies.
    static constexpr BodyId slot_count = BodyId{1} << 20U;

    [[nodiscard]] bool empty() const { return bodies_.empty(); }
    [[nodiscard]] Slot size() const { return static_cast<Slot>(bodies_.size()); }
    [[nodiscard]] const std::vector<DynamicBody>& bodies() const { return bodies_; }
    [[nodiscard]] const DynamicSet& set() const { return set_; }
    [[nodiscard]] DynamicBody& operator[](Slot slot) { return bodies_[slot]; }
    [[nodiscard]] const DynamicBody& operator[](Slot slot) const { return bodies_[slot]; }
    [[nodiscard]] DynamicView view_from(Slot slot) const {
        return {&set_, slot, bodies_[slot].solid_layers()};
    }

    /// `no_slot` if there is no such body.
    [[nodiscard]] Slot slot_of(BodyId id) const;

    /// The id that the next body to be added gets; 0 if there is no room for one.
    [[nodiscard]] BodyId next_id() const;
    /// Its id is `next_id`, or that of a level's crate.
    Slot add(const DynamicBody& body, bool on_grid);
    void remove(Slot slot);

    /// Replaces all the bodies.
    void assign(std::vector<DynamicBody> bodies, bool on_grid);

    /// Brings the lists and the broad phase up to date, after the bodies have been edited directly.
    void refresh(bool on_grid);

    // These two wake the crates that stand on the body.

    /// A move through the space between.
    void move(Slot slot, glm::vec3 position, const Box& box);
    /// A teleport. With `keeps_path`, the way that the body came before it still counts.
    void put(Slot slot, glm::vec3 position, const Box& box, bool keeps_path = false);

    /// Changes only where sweeps find the body, to try something out.
    void show_at(Slot slot, glm::vec3 position);
    void show_mover(Slot slot, const PosedBody& posed) {
        set_.place(slot, posed, layer::mover, 0.0F);
    }
    /// Takes a player out of all collisions, until their next move.
    void hide(Slot slot);

    void wake(Slot crate);
    void wake_crates_near(const Box& box);
    void start_mover(Slot mover);

    /// The bodies that have been added, moved or removed.
    [[nodiscard]] std::span<const Slot> changed() const { return changed_; }
    void forget_changes();

    /// For a `GameState`, whose player is compared there: equal if the crates are.
    bool operator==(const Dynamics& other) const;

    // Whoever goes through one of these lists sorts it first, and drops what has stopped.
    ReservedVector<Slot> awake_crates;
    ReservedVector<Slot> moving_movers;

    ReservedVector<Shove> shoves;  ///< Room to work in, for one of each player and crate.

    /// In the last tick. Whoever starts a level makes room for its movers.
    ReservedVector<BlockedMover> blocked;

private:
    [[nodiscard]] Slot free_slot() const;
    void make_room();
    void list(Slot slot, bool on_grid);
    void mark_changed(Slot slot);

    std::vector<DynamicBody> bodies_;
    DynamicSet set_;
    ReservedVector<Slot> changed_;
    std::size_t free_slots_ = 0;
    std::shared_ptr<const detail::BodyShape> box_shape_;
};

}  // namespace strafelab
