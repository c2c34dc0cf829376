#pragma once

#include "collision/scene.hpp"
#include "game/state.hpp"
#include "movement/games/games.hpp"

namespace strafelab {

/// Events that are this near, in seconds, are on time. Tick lengths do not add up exactly.
constexpr double on_time = 1e-5;

/// Where an entity is at a time from `since` on.
[[nodiscard]] glm::vec3 place_of(const Entity& entity, const EntityState& state, double time);

/// The straight-line velocity of a level's body; zero for any other.
[[nodiscard]] glm::vec3 velocity_of(BodyId body, const WorldState& state, const Level& level);

/// A level's bodies as they stand in a game, for a player who moves by `model`. Its other
/// arguments must outlive it.
class GameScene final : public LevelScene {
public:
    /// It has no dynamic bodies until `see` is called.
    GameScene(const Level& level, const WorldState& state, SceneCache& cache, Model model)
        : LevelScene(level.bodies, cache), level_(level), state_(state),
          solid_ladders_(row_of(model).solid_ladders) {}

    /// As the game's one player sees it.
    GameScene(const Level& level, const GameState& state, SceneCache& cache, Model model)
        : GameScene(level, static_cast<const WorldState&>(state), cache, model) {
        if (!state.dynamics.empty()) {
            see(state.dynamics.view_from(state.dynamics.size() - 1));
        }
    }

    /// Of a zone too, which is only present or not.
    [[nodiscard]] Pose pose_of(BodyId body) const override {
        return pose_at(body, body > moved_ ? before_ : state_.time);
    }
    [[nodiscard]] Pose pose_at(BodyId body, double time) const;

    /// Movers take turns: those after `last` are still where they were at `before`.
    void move_only_up_to(BodyId last, double before) {
        moved_ = last;
        before_ = before;
    }
    void move_all() { moved_ = std::numeric_limits<BodyId>::max(); }

private:
    const Level& level_;
    const WorldState& state_;
    bool solid_ladders_;
    BodyId moved_ = std::numeric_limits<BodyId>::max();
    double before_ = 0.0;
};

}  // namespace strafelab
