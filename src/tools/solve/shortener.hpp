#pragma once

#include "tools/solve/legs.hpp"

#include <map>

namespace strafelab {

/// One pass at bettering a route. The nav graph gives each place a distance to go, which is cut
/// into bands. From the farthest band to the nearest, the best few states of each are taken on
/// toward the goal. It refers to the search context.
class Shortener {
public:
    /// Later passes are wider.
    Shortener(SearchContext& context, NodePtr route, int pass);

    /// Plays one round. Returns false if the pass is over.
    bool step();

    [[nodiscard]] const NodePtr& best() const { return best_; }

private:
    class Dash;

    struct Runner {
        NodePtr node;
        std::size_t leg = 0;
        int band = 0;
        float score = 0.0F;          ///< Seconds; the least is the best.
        std::uint64_t likeness = 0;  ///< Of those that are alike, a band keeps one.
    };

    struct Band {
        std::vector<Runner> runners;  ///< The best first.
        std::vector<Runner> seeds;    ///< From the route, whatever their scores.
    };

    void lay_out();
    void seed_bands();
    void run_band();
    void admit(Runner runner);
    [[nodiscard]] bool would_admit(const Runner& runner) const;
    [[nodiscard]] bool has_ended(const Leg& leg, const GameState& state) const;

    /// With no node. None if the field does not know the bot's place.
    [[nodiscard]] std::optional<Runner> rate(const Bot& bot, std::size_t leg) const;

    /// The first point at least `ahead` farther along the field.
    [[nodiscard]] glm::vec3 aim_along(const Bot& bot, std::size_t leg, float ahead) const;

    SearchContext& context_;
    NodePtr best_;
    std::size_t width_;
    float credit_;            ///< Seconds for which a runner's speed is taken to last.
    float care_for_heading_;  ///< How much of that is lost by going across the field.
    float pace_ = 0.0F;

    LegFinder finder_;
    std::vector<DistanceField> fields_;  ///< For each leg.
    std::vector<float> beyond_;          ///< The length of the legs after each.
    std::map<int, Band> bands_;
};

}  // namespace strafelab
