#pragma once

#include "lab/features/sliced_search.hpp"
#include "lab/lab.hpp"
#include "tools/solve/survey.hpp"

namespace strafelab {

/// Keeps a survey of the open level going between the frames, for the overlay.
class ReachSurvey : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// A skip, a trap or a leak.
    struct Finding {
        enum class Kind : std::uint8_t { skip, trap, leak };

        Kind kind = Kind::skip;
        std::string text;
        NodePtr proof;
    };

    /// It starts again when the map, cvars, skill or spawn point have changed, and have then stayed
    /// the same for a moment. It waits while a route is being searched for.
    void on_frame(double seconds) override;

    // What it had found a moment ago.
    [[nodiscard]] const std::vector<FloorPatch>& floors() const { return floors_; }
    [[nodiscard]] const std::vector<SurveyTarget>& targets() const { return targets_; }
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

    [[nodiscard]] bool is_done() const { return is_done_; }
    [[nodiscard]] bool is_settled() const { return is_done_ && survey_->search().is_settled(); }

    /// The run that shows one of the findings.
    [[nodiscard]] Run proof_of(const Finding& finding) const;

private:
    struct Subject {
        std::shared_ptr<const Level> level;
        Tuning tuning;
        Skill skill = Skill::strafe;
        int spawn = 0;

        bool operator==(const Subject&) const = default;
    };

    void start();
    void stop();
    void copy_results();

    Subject subject_;
    std::unique_ptr<SlicedSearch<Survey>> survey_;
    double wait_ = 0.0;  ///< Seconds until it starts, or next copies out its results.
    bool is_done_ = false;
    std::vector<FloorPatch> floors_;
    std::vector<SurveyTarget> targets_;
    std::vector<Finding> findings_;
};

}  // namespace strafelab
