#include "lab/features/stations.hpp"

#include "base/text.hpp"
#include "lab/features/map_presets.hpp"
#include "lab/features/school.hpp"

#include <glm/geometric.hpp>

namespace strafelab {
namespace {

template <class Wanted>
const Sign* sign_within_reach(const Level& level, glm::vec3 place, Wanted is_wanted) {
    float nearest = 320.0F;
    const Sign* found = nullptr;
    for (const Sign& sign : level.signs) {
        const float distance = glm::distance(sign.origin, place);
        if (is_wanted(sign) && distance < nearest) {
            nearest = distance;
            found = &sign;
        }
    }
    return found;
}

/// Whether a player at `place` is at another station, or far from this sign. A player who ran there
/// may still be on the station's lane, so one who `was_placed` there leaves at a shorter distance.
bool has_left_station(const Sign& sign, const Level& level, glm::vec3 place, bool was_placed) {
    constexpr float station_radius = 640.0F;
    constexpr float longest_lane = 2560.0F;
    const float distance = glm::distance(sign.origin, place);
    const auto is_board = [](const Sign& other) {
        return !other.message.empty() || !other.offer.empty();
    };
    return distance > station_radius && (was_placed || distance > longest_lane ||
                                         sign_within_reach(level, place, is_board) != nullptr);
}

void do_use(Lab& lab, const Words& /*words*/) {
    if (const Sign* sign = offer_near(lab.session.game())) {
        lab.tuner.use_offer(*sign);
    } else {
        lab.feature<MapPresets>().take_offer();
    }
}

void do_keep(Lab& lab, const Words& /*words*/) {
    if (lab.tuner.offering_sign() != nullptr) {
        lab.notices.tell("You keep these settings when you leave the station");
        lab.tuner.keep_offer();
    }
}

}  // namespace

const Sign* offer_near(const Playthrough& game) {
    return sign_within_reach(game.level(), game.player().origin,
                             [](const Sign& sign) { return !sign.offer.empty(); });
}

std::vector<ConsoleCommand> Stations::commands() {
    return {
        {"use", "", "Take the settings that a sign or a new map offers, or put them back.", do_use},
        {"keep", "", "Keep a sign's settings when you leave its station.", do_keep},
    };
}

void Stations::on_tick(const GameEvents& events) {
    if (lab.session.is_live()) {
        end_offer_if_left(events.placed_facing.has_value());
    }
}

void Stations::before_reset(const Reset& reset) {
    if (reset.cause == Reset::Cause::map_opened) {
        lab.tuner.return_offer();
    }
}

void Stations::on_reset(const Reset& reset) {
    if (reset.was_placed || reset.cause == Reset::Cause::action) {
        end_offer_if_left(reset.was_placed);
    }
}

void Stations::end_offer_if_left(bool was_placed) {
    const Playthrough& game = lab.session.game();
    const Sign* sign = lab.tuner.offering_sign();
    // A lesson's yard is one station, however long it is.
    if (sign != nullptr && (was_placed || !lesson_of(game)) &&
        has_left_station(*sign, game.level(), game.player().origin, was_placed)) {
        lab.notices.tell(std::string{lesson_of(game) ? "Left the lesson" : "Left the station"} +
                         ", so its settings are undone: " + one_line(sign->offer));
        lab.tuner.return_offer();
    }
}

}  // namespace strafelab
