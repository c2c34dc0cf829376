#include "run/workload.hpp"

#include "run/playback.hpp"

namespace strafelab {

Workload workload_of(const Run& run, const Level& level) {
    Workload workload{level.still(), {}, run.rows.size()};
    std::vector<Workload::Stretch>& stretches = workload.stretches;
    bool was_moved = true;
    for (Playback playback{run, level}; !playback.done();) {
        const Player before = playback.state().player;
        const bool moved = playback.advance().placed_facing.has_value();
        if (was_moved || playback.tuning().settings != stretches.back().settings) {
            stretches.push_back({playback.tuning().settings, before, {}});
        }
        stretches.back().commands.push_back(playback.input().command);
        was_moved = moved;
    }
    return workload;
}

glm::vec3 play(const Workload& workload) {
    glm::vec3 sum{0.0F};
    StepCache cache;
    for (const Workload::Stretch& stretch : workload.stretches) {
        Player player = stretch.start;
        for (const Command& command : stretch.commands) {
            step(player, command, stretch.settings, workload.world, cache);
        }
        sum += player.origin;
    }
    return sum;
}

GameWorkload::GameWorkload(const Run& run, const Level& level)
    : level_(&level), cache_(level.bodies) {
    for (Playback playback{run, level}; !playback.done();) {
        if (playback.prepare() || stretches_.empty()) {
            stretches_.push_back({playback.tuning(), playback.state(), {}});
        }
        playback.advance();
        stretches_.back().inputs.push_back(playback.input());
    }
}

glm::vec3 GameWorkload::play() {
    glm::vec3 sum{0.0F};
    for (const Stretch& stretch : stretches_) {
        state_ = stretch.start;
        for (const Input& input : stretch.inputs) {
            play_tick(state_, input, stretch.tuning, *level_, cache_);
        }
        sum += state_.player.origin;
    }
    return sum;
}

}  // namespace strafelab
