#pragma once

#include "collision/free_spot.hpp"
#include "collision/scene.hpp"
#include "level/level.hpp"

namespace strafelab {

/// The scene of a level's bodies before anything has moved. The level must outlive it.
class StartScene final : public Scene {
public:
    StartScene(const Level& level, SceneCache& cache) : Scene(level.bodies, cache), level_(level) {}

    [[nodiscard]] Pose pose_of(BodyId body) const override {
        const Entity& entity = level_.owner_of(body);
        Pose pose = entity.pose_at(entity.start);
        pose.offset = on_grid(pose.offset, eighth);
        pose.present =
            !(entity.starts_off && entity.traits.absent_when_off) && !entity.traits.is_ladder;
        return pose;
    }

private:
    const Level& level_;
};

}  // namespace strafelab
