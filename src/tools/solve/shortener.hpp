#pragma once

#include "tools/solve/distance_field.hpp"
#include "tools/solve/legs.hpp"

#include <map>

namespace strafelab {

/// One pass of beam search that tries to improve a route. The nav graph gives each place a distance
/// to the goal, and that distance is cut into bands. From the farthest band to the nearest, the
/// best few states of each are played on toward the goal. The references that it is given must
/// outlive it.
class Shortener {
public:
    /// Later passes keep more states in each band.
    Shortener(SearchContext& context, NavGraph& graph, Random& random, NodePtr route, int pass);

    /// Plays one round. Returns false if the pass is over.
    bool step();

    [[nodiscard]] const NodePtr& best() const { return best_; }

private:
    class Rollout;

    struct Candidate {
        NodePtr node;
        std::size_t leg = 0;
        int band = 0;
        float score = 0.0F;  ///< In seconds; lower is better.
        std::uint64_t similarity_key =
            0;  ///< Equal for similar states, of which a band keeps only one.
    };

    struct Band {
        std::vector<Candidate> candidates;  ///< The best first.
        /// States of the old route, which are kept whatever their scores.
        std::vector<Candidate> seeds;
    };

    void lay_out();
    void seed_bands();
    void run_band();
    void admit(Candidate candidate);
    [[nodiscard]] bool would_admit(const Candidate& candidate) const;
    [[nodiscard]] bool has_ended(const Leg& leg, const Bot& bot) const;

    /// Scores the bot's state, and leaves `node` empty. None if the distance field does not know
    /// the bot's place.
    [[nodiscard]] std::optional<Candidate> rate(const Bot& bot, std::size_t leg) const;

    /// The first point at least `ahead` farther along the field.
    [[nodiscard]] glm::vec3 aim_along(const Bot& bot, std::size_t leg, float ahead) const;

    SearchContext& context_;
    NavGraph& graph_;
    Random& random_;
    NodePtr best_;
    std::size_t width_;
    float credit_;            ///< Seconds for which a state's speed is assumed to last.
    float care_for_heading_;  ///< How much of that credit is lost by heading off the route.
    float pace_ = 0.0F;

    LegFinder finder_;
    std::vector<DistanceField> fields_;  ///< For each leg.
    std::vector<float> beyond_;          ///< For each leg, the length of the legs after it.
    std::map<int, Band> bands_;
};

}  // namespace strafelab
