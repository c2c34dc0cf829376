#include "game/state_text.hpp"

#include "base/text.hpp"
#include "game/game.hpp"
#include "movement/games/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <type_traits>

namespace strafelab {
namespace {

/// No number of a state that was really played comes near this.
constexpr double largest_value = 1e12;
constexpr int largest_count = 1000000;

/// Calls `visit(key, field, greatest)` for each number. Whole ones run from 0 to `greatest`.
/// Users' files hold these keys, and enums by their order: add to them, but change none.
template <class Visit>
void for_each_field(GameState& state, Visit visit) {
    const auto real = [&visit](const std::string& key, auto& field) { visit(key, field, 0); };
    const auto flag = [&visit](const std::string& key, bool& field) { visit(key, field, 1); };
    const auto vector = [&real](const std::string& prefix, glm::vec3& v) {
        real(prefix + "x", v.x);
        real(prefix + "y", v.y);
        real(prefix + "z", v.z);
    };

    const auto field = [&]<class Field>(const std::string& key, Field& value,
                                        int greatest = largest_count) {
        if constexpr (std::is_same_v<Field, glm::vec3>) {
            vector(key, value);
        } else {
            visit(key, value, std::is_same_v<Field, bool> ? 1 : greatest);
        }
    };
    for_each_player_field(state.player, field);
    real("bob_phase", state.view.memory.bob_phase);
    real("step_lag", state.view.memory.step_lag);
    real("crouch_dip", state.view.memory.crouch_dip);
    visit("spawn", state.spawn, largest_count);
    flag("noclip", state.noclip);
    real("no_backing", state.arrival.no_backing);
    real("held", state.arrival.held);
    real("knocked_back", state.arrival.knocked_back);
    visit("course", state.course.phase, static_cast<int>(Course::Phase::finished));
    visit("checkpoint", state.course.checkpoint, largest_count);
    real("course_time", state.course.time);
    real("reload", state.reload);

    for (std::size_t i = 0; i < state.rockets.size(); ++i) {
        const std::string name = fmt::format("rocket{}.", i);
        vector(name, state.rockets[i].position);
        vector(name + "d", state.rockets[i].direction);
        real(name + "life", state.rockets[i].life);
    }
    for (std::size_t i = 0; i < state.movers.size(); ++i) {
        const std::string name = fmt::format("mover{}.", i);
        real(name + "travelled", state.movers[i].travelled);
        flag(name + "outbound", state.movers[i].outbound);
        flag(name + "ridden", state.movers[i].ridden);
        real(name + "wait", state.movers[i].wait);
    }
    for (std::size_t i = 0; i < state.triggers.size(); ++i) {
        const std::string name = fmt::format("trigger{}.", i);
        flag(name + "waiting", state.triggers[i].waiting);
        flag(name + "spent", state.triggers[i].spent);
        real(name + "awake", state.triggers[i].awake);
    }
}

template <class Field>
std::string field_text(Field field) {
    if constexpr (std::is_floating_point_v<Field>) {
        return number_text(field);
    } else {
        return std::to_string(static_cast<int>(field));
    }
}

template <class Field>
Field parse_field(const std::string& key, std::string_view text, int greatest) {
    if constexpr (std::is_floating_point_v<Field>) {
        const std::optional<Field> value = parse_number<Field>(text);
        if (!value || std::abs(double{*value}) > largest_value) {
            throw Error(
                fmt::format("state {}: expected a finite number, found {}", key, in_quotes(text)));
        }
        return *value;
    } else {
        const double value = parse_number<double>(text).value_or(-1.0);
        if (value < 0.0 || value > greatest || value != std::floor(value)) {
            throw Error(fmt::format("state {}: expected a whole number from 0 to {}, found {}", key,
                                    greatest, in_quotes(text)));
        }
        return static_cast<Field>(static_cast<int>(value));
    }
}

}  // namespace

std::string state_text(GameState state, const Settings& settings, const Level& level) {
    std::vector<std::string> starting;
    GameState start = starting_state(level, settings);
    for_each_field(start, [&starting](const std::string& /*key*/, auto field, int /*greatest*/) {
        starting.push_back(field_text(field));
    });

    std::string text;
    std::size_t index = 0;
    for_each_field(state, [&](const std::string& key, auto field, int /*greatest*/) {
        constexpr std::size_t position_fields = 3;
        if (index < position_fields || field_text(field) != starting[index]) {
            text += fmt::format("{}{}={}", index > 0 ? " " : "", key, field_text(field));
        }
        ++index;
    });
    return text;
}

GameState parse_state(std::string_view text, const Settings& settings, const Level& level) {
    std::map<std::string, std::string_view> given;
    for (const std::string_view word : words_of(text)) {
        const std::size_t sign = word.find('=');
        if (sign == std::string_view::npos) {
            throw Error("state: expected KEY=VALUE, found " + in_quotes(word));
        }
        given[lowered(word.substr(0, sign))] = word.substr(sign + 1);
    }
    GameState state = starting_state(level, settings);
    if (given.contains("model")) {
        const auto model = parse_field<Model>("model", given["model"], game_rows.size() - 1);
        state.player.memory.game = row_of(model).fresh_memory({});
    }
    for_each_field(state,
                   [&given]<class Field>(const std::string& key, Field& field, int greatest) {
                       if (const auto entry = given.extract(key)) {
                           field = parse_field<Field>(key, entry.mapped(), greatest);
                       }
                   });
    // The map may have lost a door or a spawn point since. Its hash tells the user of that.
    for (const auto& [key, value] : given) {
        if (!key.starts_with("mover") && !key.starts_with("trigger")) {
            throw Error("state: unknown key " + in_quotes(key));
        }
    }
    state.spawn = std::min(state.spawn, static_cast<int>(level.spawns.size()) - 1);
    state.course.checkpoint = std::min(state.course.checkpoint, level.checkpoints);
    return state;
}

}  // namespace strafelab
