#pragma once

#include "run/snapshot.hpp"
#include "tools/teach/lessons.hpp"

#include <string>
#include <vector>

namespace strafelab {

/// A lesson's demonstration and its score to pass, for one tuning.
struct LessonPlan {
    Snapshot start;
    std::vector<Input> demonstration;  ///< It meets the goal. Empty if there is none.
    std::optional<float> to_pass;      ///< None if nothing scores at all, as without any jump.
    std::string how;
    std::string goal;
    bool shows_scores = false;
};

/// Plays each variant of the lesson's script in `school`, and sets the goal from the best.
[[nodiscard]] LessonPlan plan_lesson(std::size_t index, const Level& school, const Tuning& tuning,
                                     const Technique& technique);

}  // namespace strafelab
