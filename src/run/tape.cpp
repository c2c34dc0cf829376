#include "run/tape.hpp"

#include "game/state_text.hpp"
#include "run/directives.hpp"

namespace strafelab {

Tape::Tape(const std::optional<std::filesystem::path>& map, const Level& level,
           const GameState& state, const Tuning& tuning)
    : tuning_(tuning) {
    run_.map = map;
    run_.map_hash = level.hash;
    set_opening_cvars(run_, tuning);
    const Settings& settings = tuning.settings;
    if (state_text(state, settings, level) !=
        state_text(starting_state(level, settings), settings, level)) {
        add_state(state, level, tuning);
    }
}

void Tape::note(const Tuning& tuning) {
    if (tuning == tuning_) {
        return;
    }
    if (run_.rows.empty()) {
        set_opening_cvars(run_, tuning);
    } else {
        const std::vector<Directive> changes = directives_for(&tuning_, tuning, run_.rows.size());
        run_.directives.insert(run_.directives.end(), changes.begin(), changes.end());
    }
    tuning_ = tuning;
}

void Tape::add_tick(const Input& input, const GameState& after, const Tuning& tuning) {
    note(tuning);
    run_.rows.push_back({input, results_of(after, input.command, tuning.settings)});
}

void Tape::add_action(Action action, const Tuning& tuning) {
    note(tuning);
    run_.directives.push_back({Directive::Kind::event,
                               std::string{action_names[static_cast<std::size_t>(action)]},
                               run_.rows.size()});
}

void Tape::add_state(const GameState& state, const Level& level, const Tuning& tuning) {
    note(tuning);
    run_.directives.push_back(
        {Directive::Kind::state, state_text(state, tuning.settings, level), run_.rows.size()});
}

}  // namespace strafelab
