#pragma once

#include "lab/lab.hpp"

namespace strafelab {

/// The nearest sign within the player's reach that offers settings; null if there is none.
[[nodiscard]] const Sign* offer_near(const Playthrough& game);

/// The settings that a sign offers, which last while the player stays at its station. A station is
/// the area around a sign. Maps do not mark it, so it is judged by distance.
class Stations : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    void on_tick(const GameEvents& events) override;
    void before_reset(const Reset& reset) override;
    void on_reset(const Reset& reset) override;

private:
    void end_offer_if_left(bool was_placed);
};

}  // namespace strafelab
