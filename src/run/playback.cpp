#include "run/playback.hpp"

#include "base/text.hpp"
#include "run/directives.hpp"
#include "run/levels.hpp"
#include "run/state_text.hpp"
#include "run/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

namespace strafelab {
namespace {

/// The limit itself is allowed, even where the file's decimals fall between two floats.
bool within(float a, float b, float tolerance) {
    const float last_bit =
        std::numeric_limits<float>::epsilon() * std::max(std::abs(a), std::abs(b));
    return std::abs(a - b) <= tolerance + last_bit;
}

}  // namespace

bool has_origin(const Results& results) {
    return !std::isnan(results[0]) && !std::isnan(results[1]) && !std::isnan(results[2]);
}

Player with_results(Player player, const Results& results) {
    const auto take = [](float& field, float result) {
        constexpr float limit = 1e6F;  // As for a `start` or `velocity` line.
        field = std::isnan(result) ? field : std::clamp(result, -limit, limit);
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        take(player.origin[static_cast<int>(axis)], results[axis]);
        take(player.velocity[static_cast<int>(axis)], results[3 + axis]);
    }
    player.on_ground = std::isnan(results[6]) ? player.on_ground : results[6] != 0.0F;
    return player;
}

std::optional<std::size_t> differing_column(const Results& played, const Results& recorded) {
    for (std::size_t i = 0; i < played.size(); ++i) {
        if (!std::isnan(recorded[i]) &&
            !within(played[i], recorded[i], result_columns[i].tolerance)) {
            return i;
        }
    }
    return std::nullopt;
}

Results results_of(const Snapshot& snapshot, const Command& command, const Settings& settings) {
    const Player& player = snapshot.game.player;
    const Camera view = camera_of(snapshot.view, player, command.pitch, command.yaw, settings);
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

Playback::Playback(const Run& run, const Level& level)
    : run_(&run), level_(&level), cache_(std::make_shared<SceneCache>(level.bodies)),
      input_(run.rows.empty() ? Input{} : run.rows.front().input) {
    for (; next_directive_ < run.directives.size() &&
           opens_with_cvars(run.directives[next_directive_]);
         ++next_directive_) {
        apply_to_cvars(run.directives[next_directive_], tuning_);
    }
    snapshot_.game = starting_state(level, tuning_.settings, *cache_);
    prepare();
    was_moved_ = false;
}

void Playback::warn(const std::string& warning) {
    constexpr std::size_t most_warnings = 8;
    if (warnings_.size() < most_warnings &&
        std::find(warnings_.begin(), warnings_.end(), warning) == warnings_.end()) {
        warnings_.push_back(warning);
    }
}

void Playback::apply(const Directive& directive) {
    const Settings& settings = tuning_.settings;
    std::vector<std::string> skipped;
    switch (directive.kind) {
    case Directive::Kind::preset:
    case Directive::Kind::set:
        apply_to_cvars(directive, tuning_);
        break;
    case Directive::Kind::start:
        snapshot_.game.player.origin = parse_vector(directive);
        snapshot_.game.player.memory.underfoot = {};
        was_moved_ = true;
        break;
    case Directive::Kind::velocity:
        snapshot_.game.player.velocity = parse_vector(directive);
        break;
    case Directive::Kind::event:
        was_moved_ = act(snapshot_, parse_action(directive.text), settings, *level_, *cache_)
                         .placed_facing ||
                     was_moved_;
        break;
    case Directive::Kind::state:
        snapshot_ = parse_state(directive.text, starting_state(*level_, settings, *cache_), *level_,
                                skipped);
        was_moved_ = true;
        break;
    }
    for (const std::string& warning : skipped) {
        warn(located(run_->source, directive.line, warning));
    }
}

bool Playback::prepare() {
    const std::size_t first = next_directive_;
    for (; next_directive_ < run_->directives.size() &&
           run_->directives[next_directive_].row <= tick_;
         ++next_directive_) {
        const Directive& directive = run_->directives[next_directive_];
        try {
            apply(directive);
        } catch (const Error& error) {
            throw Error(located(run_->source, directive.line, error.what()));
        }
    }
    return next_directive_ > first;
}

GameEvents Playback::advance() {
    assert(!done());
    return advance(run_->rows[tick_].input);
}

GameEvents Playback::advance(const Input& next) {
    prepare();
    input_ = next;
    ++tick_;
    GameEvents events = play_tick(snapshot_, next, tuning_, *level_, *cache_);
    if (std::exchange(was_moved_, false) && !events.placed_facing) {
        events.placed_facing = next.command.yaw;
    }
    if (events.moves.displaced != zero_vector) {
        warn(located(run_->source, 0, displacement_notice(events.moves.displaced)));
    }
    if (events.cut_at != no_entity) {
        warn(cut_warning(events.cut_at, *level_));
    }
    return events;
}

Results Playback::results() const {
    return results_of(snapshot_, input().command, tuning_.settings);
}

Level level_for(const Run& run, Purpose purpose) {
    try {
        return open_level(read_map_text(run.map, run.map_hash), purpose, run.mesh_scale,
                          zones_for(run));
    } catch (const Error& error) {
        throw run.map_line > 0 ? Error(located(run.source, run.map_line, error.what())) : error;
    }
}

void check_map_hash(Run& run, const Level& level) {
    if (run.map_hash.empty() || level.has_hash(run.map_hash)) {
        return;
    }
    if (!is_same_map(run.map, run.map_hash, level)) {
        run.warnings.push_back(
            fmt::format("{}: it was recorded on {}, so it may play differently on {}",
                        one_line(run.source), map_name(run.map), one_line(level.source)));
    } else {
        run.warnings.push_back(fmt::format(
            "{}: the map {} has changed since this run was recorded, so it may play differently",
            one_line(run.source), one_line(level.source)));
    }
}

Tuning opening_tuning(const Run& run) {
    Tuning tuning;
    for (const Directive& directive : run.directives) {
        if (opens_with_cvars(directive)) {
            apply_to_cvars(directive, tuning);
        }
    }
    return tuning;
}

bool override_cvars(Run& run, const Overrides& overrides) {
    Config config{tuning_of(overrides.preset.value_or("default")), {.mesh_scale = run.mesh_scale}};
    for (const Directive& directive : run.directives) {
        const std::string corrected = directive.migrates.value_or("");
        const bool is_replaced = directive.kind == Directive::Kind::preset ||
                                 (!corrected.empty() && corrected != config.tuning.preset);
        if (opens_with_cvars(directive) && !(overrides.preset && is_replaced)) {
            apply_to_cvars(directive, config.tuning);
        }
    }
    apply_files_and_assignments(config, overrides);
    const bool changes =
        config.tuning != opening_tuning(run) || config.preferences.mesh_scale != run.mesh_scale;
    set_opening_cvars(run, config.tuning);
    run.mesh_scale = config.preferences.mesh_scale;
    return changes;
}

void drop_results(Run& run) {
    for (Row& row : run.rows) {
        row.results.fill(std::numeric_limits<float>::quiet_NaN());
    }
}

void simulate(Run& run, const Level& level) {
    Playback playback{run, level};
    for (Row& row : run.rows) {
        playback.advance();
        row.results = playback.results();
    }
    run.warnings.insert(run.warnings.end(), playback.warnings().begin(), playback.warnings().end());
    set_run_level(run, level);
    run.lap_time.reset();
}

void simulate_to_text(Run& run, const RowSource& rows, const Level& level,
                      const std::function<void(std::string_view)>& write,
                      const TickWatcher& watch) {
    constexpr std::size_t piece_size = std::size_t{1} << 20U;
    set_run_level(run, level);
    run.lap_time.reset();
    Playback playback{run, level};
    RunWriter writer;
    std::string text = writer.more_of(run, {});
    rows([&](const Row& row) {
        const GameEvents events = playback.advance(row.input);
        if (watch) {
            watch(playback.state(), events);
        }
        writer.append_next(text, run, {row.input, playback.results()});
        if (text.size() >= piece_size) {
            write(text);
            text.clear();
        }
    });
    write(text);
    run.warnings.insert(run.warnings.end(), playback.warnings().begin(), playback.warnings().end());
}

std::optional<std::string> first_difference(const Run& run, const Level& level) {
    Playback playback{run, level};
    bool compared = false;
    for (const Row& row : run.rows) {
        playback.advance();
        const Results played = playback.results();
        compared = compared ||
                   std::ranges::any_of(row.results, [](float value) { return !std::isnan(value); });
        if (const std::optional<std::size_t> i = differing_column(played, row.results)) {
            return located(run.source, row.line,
                           fmt::format("tick {}: {} is {}, but the file says {}", playback.tick(),
                                       result_columns[*i].name, number_text(played[*i]),
                                       number_text(row.results[*i])));
        }
    }
    if (!compared) {
        throw Error(one_line(run.source) +
                    ": has no results to compare with; 'strafelab sim' adds them");
    }
    return std::nullopt;
}

}  // namespace strafelab
