#pragma once

#include "lab/sliced_search.hpp"
#include "tools/solve/survey.hpp"

namespace strafelab {

/// Keeps a survey of the open level going between the frames, for the overlay.
class ReachSurvey {
public:
    struct Subject {
        std::shared_ptr<const Level> level;
        Tuning tuning;
        Skill skill = Skill::strafe;
        int spawn = 0;

        bool operator==(const Subject&) const = default;
    };

    /// It starts again when the subject has changed, and has then stayed the same for a moment.
    void work(const Subject& subject, double frame_seconds, std::size_t threads);
    void stop() { *this = {}; }

    // What it had found a moment ago.
    [[nodiscard]] const std::vector<FloorPatch>& floors() const { return floors_; }
    [[nodiscard]] const std::vector<SurveyTarget>& targets() const { return targets_; }

    [[nodiscard]] bool is_done() const { return is_done_; }

private:
    void start(std::size_t threads);

    Subject subject_;
    std::unique_ptr<SlicedSearch<Survey>> survey_;
    double wait_ = 0.0;  ///< Seconds until it starts, or next takes stock.
    bool is_done_ = false;
    std::vector<FloorPatch> floors_;
    std::vector<SurveyTarget> targets_;
};

}  // namespace strafelab
