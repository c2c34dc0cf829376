#pragma once

#include "collision/free_spot.hpp"
#include "collision/scene.hpp"
#include "level/level.hpp"

namespace strafelab {

/// A level's bodies before anything has moved. It refers to the level.
class StartScene final : public Scene {
public:
    StartScene(const Level& level, SceneCache& cache) : Scene(level.bodies, cache), level_(level) {}

    [[nodiscard]] Pose pose_of(BodyId body) const override {
        const Machine& machine = level_.owner_of(body);
        Pose pose = machine.pose_at(machine.start);
        pose.offset = on_grid(pose.offset, eighth);
        pose.present = !(machine.starts_off && machine.is<Wall>()) && !machine.is<LadderSpace>();
        return pose;
    }

private:
    const Level& level_;
};

}  // namespace strafelab
