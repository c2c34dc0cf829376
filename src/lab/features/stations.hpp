#pragma once

#include "lab/lab.hpp"

namespace strafelab {

/// The nearest sign within the player's reach that offers settings; null if there is none.
[[nodiscard]] const Sign* offer_near(const Playthrough& game);

/// The settings that a map offers: a sign's, which last while the player stays at its station, and
/// the preset of the map's own game. A station is the area around a sign. Maps do not mark it, so
/// it is judged by distance.
class Stations : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// The preset of the map's own game, for a while after it is opened; else empty.
    [[nodiscard]] std::string_view offered_preset() const;

    void on_tick(const GameEvents& events) override;
    void before_reset(const Reset& reset) override;
    void on_reset(const Reset& reset) override;
    void on_frame(double seconds) override { since_opening_ += seconds; }

private:
    void end_offer_if_left(bool was_placed);

    double since_opening_ = 0.0;
    mutable Cached<std::string, std::string_view> offered_preset_;  ///< By the preset in play.
};

}  // namespace strafelab
