#pragma once

#include "lab/lab.hpp"
#include "render/frame.hpp"

#include <span>
#include <tuple>

namespace strafelab {

/// Blue when slow, through green at running speed, to red at three times that.
[[nodiscard]] Colour speed_colour(float speed, float running_speed);

/// Decides what each frame shows, and keeps the effects that are only for show.
class FrameBuilder {
public:
    [[nodiscard]] RenderFrame make(const Lab& lab, std::span<const GameEvents> frame_events,
                                   float seconds);

private:
    struct Burst {
        glm::vec3 position{0.0F};
        bool is_small = false;
        float age = 0.0F;
    };

    using Signs = std::shared_ptr<const std::vector<Sign>>;

    /// The signs with keys and instructions filled in. Null if none has any.
    [[nodiscard]] Signs filled_signs(const Lab& lab);

    Cached<std::tuple<std::shared_ptr<const Level>, Settings, Bindings>, Signs> signs_;
    std::vector<Burst> bursts_;
    float recoil_ = 0.0F;
    float time_ = 0.0F;
};

}  // namespace strafelab
