#pragma once

#include "run/run.hpp"

#include <memory>

namespace strafelab {

/// Plays a run's commands, one tick at a time. The run and the level must outlive it. A copy
/// plays on independently, but shares a cache, so keep it on the same thread. Throws `Error` on
/// reaching a `state` line that does not fit the level.
class Playback {
public:
    Playback(const Run& run, const Level& level);

    [[nodiscard]] bool done() const { return tick_ == run_->rows.size(); }

    /// Plays the next row, after the `#` lines before it.
    GameEvents advance();

    /// The same, for a run that does not keep its rows.
    GameEvents advance(const Input& next);

    /// Applies the `#` lines before the next row, as `advance` would. Returns whether there were
    /// any.
    bool prepare();

    /// Replaces the simulated player, for following a recorded path.
    void set_player(const Player& player) { snapshot_.game.player = player; }

    /// How many rows have been played.
    [[nodiscard]] std::size_t tick() const { return tick_; }
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    [[nodiscard]] const GameState& state() const { return snapshot_.game; }
    [[nodiscard]] const Tuning& tuning() const { return tuning_; }

    /// Of the row last played, or of the first before any has been.
    [[nodiscard]] Input input() const { return input_; }
    [[nodiscard]] Results results() const;

    /// Of what has been played so far, each with its file and line.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void apply(const Directive& directive);
    void warn(const std::string& warning);

    const Run* run_;
    const Level* level_;
    Tuning tuning_;
    std::shared_ptr<SceneCache> cache_;
    Snapshot snapshot_;
    Input input_;
    bool was_moved_ = false;  ///< By a line since the last row.
    std::vector<std::string> warnings_;
    std::size_t tick_ = 0;
    std::size_t next_directive_ = 0;
};

/// Loads the run's map. Its errors name the run's line too.
[[nodiscard]] Level level_for(const Run& run, Purpose purpose);

/// Adds a warning to the run if it was recorded on another version of the map.
void check_map_hash(Run& run, const Level& level);

/// The cvars that the run starts with.
[[nodiscard]] Tuning opening_tuning(const Run& run);

/// Changes the cvars that the run starts with. Changes between its rows still apply. Returns
/// whether any now has another value.
bool override_cvars(Run& run, const Overrides& overrides);

/// Makes the run a list of commands, which is always simulated.
void drop_results(Run& run);

/// Replaces the run's results with those of playing it, and adds to its warnings.
void simulate(Run& run, const Level& level);

/// The first column in which a played tick is farther from the recorded one than the tolerance.
[[nodiscard]] std::optional<std::size_t> differing_column(const Results& played,
                                                          const Results& recorded);

/// Plays the run and describes the first result that differs from its own by more than the
/// tolerance. Throws `Error` if it has no results.
[[nodiscard]] std::optional<std::string> first_difference(const Run& run, const Level& level);

/// Hands each row of a run to a visitor, in order.
using RowSource = std::function<void(const RowVisitor&)>;

using TickWatcher = std::function<void(const GameState&, const GameEvents&)>;

/// As `simulate` and then `run_text`, for a run that does not keep its rows: the text goes to
/// `write` piece by piece.
void simulate_to_text(Run& run, const RowSource& rows, const Level& level,
                      const std::function<void(std::string_view)>& write,
                      const TickWatcher& watch = {});

}  // namespace strafelab
