#include "run/builder.hpp"

#include "run/directives.hpp"
#include "run/state_text.hpp"

namespace strafelab {
namespace {

GameState start_of(const Level& level, const Tuning& tuning) {
    SceneCache cache{level.bodies};
    return starting_state(level, tuning.settings, cache);
}

}  // namespace

RunBuilder::RunBuilder(const std::optional<std::filesystem::path>& map, const Level& level,
                       const Snapshot& snapshot, const Tuning& tuning)
    : tuning_(tuning) {
    run_.map = map;
    set_run_level(run_, level);
    run_.mesh_scale = level.mesh_scale.value_or(default_mesh_scale);
    set_opening_cvars(run_, tuning);
    const GameState start = start_of(level, tuning);
    if (state_text(snapshot, start, level) != state_text({start}, start, level)) {
        add_state(snapshot, level, tuning);
    }
}

void RunBuilder::note(const Tuning& tuning) {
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

void RunBuilder::add_tick(const Input& input, const Snapshot& after, const Tuning& tuning) {
    note(tuning);
    run_.has_sprint = run_.has_sprint || tuning.settings.assists.sprint != 1.0F;
    run_.rows.push_back({input, results_of(after, input.command, tuning.settings)});
}

void RunBuilder::add_action(Action action, const Tuning& tuning) {
    note(tuning);
    run_.directives.push_back({Directive::Kind::event,
                               std::string{action_names[static_cast<std::size_t>(action)]},
                               run_.rows.size()});
}

void RunBuilder::add_state(const Snapshot& snapshot, const Level& level, const Tuning& tuning) {
    note(tuning);
    run_.directives.push_back({Directive::Kind::state,
                               state_text(snapshot, start_of(level, tuning), level),
                               run_.rows.size()});
}

}  // namespace strafelab
