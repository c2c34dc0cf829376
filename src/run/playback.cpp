#include "run/playback.hpp"

#include "base/text.hpp"
#include "game/game.hpp"
#include "run/directives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace strafelab {
namespace {

/// The limit itself is allowed, even where the file's decimals fall between two floats.
bool within(float a, float b, float tolerance) {
    const float last_bit =
        std::numeric_limits<float>::epsilon() * std::max(std::abs(a), std::abs(b));
    return std::abs(a - b) <= tolerance + last_bit;
}

}  // namespace

Results results_of(const GameState& state, const Command& command, const Settings& settings) {
    const Player& player = state.player;
    const Camera view = camera_of(state.view, player, command.pitch, command.yaw, settings);
    return {player.origin.x,
            player.origin.y,
            player.origin.z,
            player.velocity.x,
            player.velocity.y,
            player.velocity.z,
            player.on_ground ? 1.0F : 0.0F,
            view.roll,
            view.bob};
}

Playback::Playback(const Run& run, const Level& level) : run_(&run), level_(&level) {
    for (; next_directive_ < run.directives.size() &&
           opens_with_cvars(run.directives[next_directive_]);
         ++next_directive_) {
        apply_to_cvars(run.directives[next_directive_], tuning_);
    }
    state_ = starting_state(level, tuning_.settings);
    apply_due_directives();
}

bool Playback::apply_due_directives() {
    bool moved = false;
    for (; next_directive_ < run_->directives.size() &&
           run_->directives[next_directive_].row <= tick_;
         ++next_directive_) {
        const Directive& directive = run_->directives[next_directive_];
        try {
            if (is_about_cvars(directive)) {
                apply_to_cvars(directive, tuning_);
            } else if (apply_to_game(directive, state_, tuning_.settings, *level_).placed_facing) {
                moved = true;
            }
        } catch (const Error& error) {
            throw Error(located(run_->source, directive.line, error.what()));
        }
    }
    return moved;
}

Happenings Playback::advance() {
    const bool moved = apply_due_directives();
    const Input& next = run_->rows[tick_++].input;
    Happenings happenings = play_tick(state_, next, tuning_, *level_);
    if (moved && !happenings.placed_facing) {
        happenings.placed_facing = next.command.yaw;
    }
    return happenings;
}

Input Playback::input() const {
    return run_->rows.empty() ? Input{} : run_->rows[tick_ > 0 ? tick_ - 1 : 0].input;
}

Results Playback::results() const {
    return results_of(state_, input().command, tuning_.settings);
}

Level level_for(const Run& run, Purpose purpose) {
    try {
        return open_level(run.map, purpose);
    } catch (const Error& error) {
        throw run.map_line > 0 ? Error(located(run.source, run.map_line, error.what())) : error;
    }
}

void check_map_hash(Run& run, const Level& level) {
    if (!run.map_hash.empty() && run.map_hash != level.hash) {
        run.warnings.push_back(fmt::format(
            "{}: the map {} has changed since this run was recorded, so it may play differently",
            one_line(run.source), one_line(level.source)));
    }
}

void override_cvars(Run& run, const Overrides& overrides) {
    Config config{tuning_of(overrides.preset.value_or("default")), {}};
    for (const Directive& directive : run.directives) {
        if (opens_with_cvars(directive) &&
            !(overrides.preset && directive.kind == Directive::Kind::preset)) {
            apply_to_cvars(directive, config.tuning);
        }
    }
    apply_files_and_assignments(config, overrides);
    set_opening_cvars(run, config.tuning);
}

void simulate(Run& run, const Level& level) {
    Playback playback{run, level};
    for (Row& row : run.rows) {
        playback.advance();
        row.results = playback.results();
    }
    run.map_hash = level.hash;
    run.lap_time.reset();
}

std::optional<std::string> first_difference(const Run& run, const Level& level) {
    Playback playback{run, level};
    bool compared = false;
    for (const Row& row : run.rows) {
        playback.advance();
        const Results played = playback.results();
        for (std::size_t i = 0; i < played.size(); ++i) {
            const bool stated = !std::isnan(row.results[i]);
            compared = compared || stated;
            if (stated && !within(played[i], row.results[i], result_columns[i].tolerance)) {
                return located(run.source, row.line,
                               fmt::format("tick {}: {} is {}, but the file says {}",
                                           playback.tick(), result_columns[i].name,
                                           number_text(played[i]), number_text(row.results[i])));
            }
        }
    }
    if (!compared) {
        throw Error(one_line(run.source) +
                    ": has no results to compare with; 'strafelab sim' adds them");
    }
    return std::nullopt;
}

}  // namespace strafelab
