#pragma once

#include "support/catch.hpp"

#include <strafelab/config.hpp>
#include <strafelab/scene.hpp>

#include <algorithm>

namespace strafelab::test {

inline World slab(glm::vec3 low, glm::vec3 high) {
    return World{{Brush::box({low, high})}};
}

/// A scene with a floor at z = 0 that ends at x = 500, and the events of all its ticks.
struct Staging {
    explicit Staging(const char* preset_name = "default", std::vector<Brush> more = {}) {
        more.push_back(Brush::box({{-2000, -2000, -16}, {500, 2000, 0}}));
        scene = Scene{World{more}, preset(preset_name)};
    }

    void run(float seconds) {
        for (float time = 0.0F; time < seconds; time += tick_length(scene.settings())) {
            scene.step();
            std::ranges::move(scene.events(), std::back_inserter(events));
        }
    }

    /// A cube of 48 that stands on that point.
    BodyId crate(glm::vec3 foot, const CrateOptions& options = {}) {
        return scene.add_crate({foot - glm::vec3{24, 24, 0}, foot + glm::vec3{24, 24, 48}},
                               options);
    }

    /// The middle of its underside.
    [[nodiscard]] glm::vec3 foot(BodyId body) const {
        const Box bounds = scene.body(body).bounds;
        return {0.5F * (bounds.min.x + bounds.max.x), 0.5F * (bounds.min.y + bounds.max.y),
                bounds.min.z};
    }

    [[nodiscard]] std::ptrdiff_t count(SceneEvent::Kind kind, BodyId body) const {
        return std::ranges::count_if(events, [=](const SceneEvent& event) {
            return event.kind == kind && event.body == body;
        });
    }

    Scene scene;
    std::vector<SceneEvent> events;
};

}  // namespace strafelab::test
