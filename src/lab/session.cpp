#include "lab/session.hpp"

#include "base/text.hpp"
#include "files/saving.hpp"

#include <fmt/core.h>

#include <utility>

namespace strafelab {
namespace {

constexpr double seconds_remembered = 20.0;

}  // namespace

Session::Session(Stage stage, Tuning& tuning, const Profile& profile, Notices& notices)
    : stage_(std::move(stage)), tuning_(tuning), profile_(profile), notices_(notices),
      state_(starting_state(level(), tuning.settings)), previous_(state_),
      records_(profile, notices) {}

std::span<const Sample> Session::recent(double seconds) const {
    const double now = replay_ ? replay_->time() : track_.end_time();
    return (replay_ ? replay_->track() : track_).between(now - seconds, now);
}

Happenings Session::tick(const Input& input) {
    previous_ = state_;
    previous_input_ = input_;
    if (replay_ && replay_->now().done()) {
        return {};
    }
    Happenings happenings;
    if (replay_) {
        happenings = replay_->advance();
        state_ = replay_->now().state();
        input_ = replay_->now().input();
    } else {
        if (recording_ && recording_->run().rows.empty()) {
            // A file cannot say in which order things were done before its first row.
            recording_.emplace(stage_.map, level(), state_, tuning_);
        }
        input_ = input;
        happenings = play_tick(state_, input, tuning_, level());
        Happenings tracked = happenings;
        tracked.placed_facing =
            std::exchange(was_placed_, false) ? input.command.yaw : happenings.placed_facing;
        track_.add(state_, input.command, tracked, tuning_.settings);
        track_.keep_last(seconds_remembered);
        if (recording_) {
            recording_->add_tick(input, state_, tuning_);
        }
        records_.follow(stage_, state_, input, happenings, tuning_);
    }

    const double dt = tick_length(tuning().settings);
    since_placed_ += dt;
    if (twin_) {
        twin_->follow(input_, dt, *twin_tuning_, level());
    }
    if (happenings.placed_facing) {
        previous_ = state_;
        set_twin(twin_tuning_);
    }
    return happenings;
}

void Session::note_placing() {
    previous_ = state_;
    was_placed_ = true;
    since_placed_ = 0.0;
    records_.abandon_lap();
    set_twin(twin_tuning_);
}

Happenings Session::perform(Action action) {
    take_over();
    const Happenings happenings = act(state_, action, tuning_.settings, level());
    if (recording_) {
        recording_->add_action(action, tuning_);
    }
    note_placing();
    return happenings;
}

void Session::jump_to(const GameState& state) {
    state_ = state;
    if (recording_ && !replay_) {
        recording_->add_state(state_, level(), tuning_);
    }
    note_placing();
}

void Session::change_level(Stage stage) {
    stop_recording();
    replay_.reset();
    stage_ = std::move(stage);
    map_error_.clear();
}

void Session::enter(Stage stage) {
    change_level(std::move(stage));
    spot_.reset();
    ghost_.reset();
    jump_to(starting_state(level(), tuning_.settings));
}

void Session::watch_map(double seconds) {
    if (!stage_.watch || !stage_.watch->changed_after(seconds)) {
        return;
    }
    try {
        Stage saved = open_stage(stage_.map);
        map_error_.clear();
        if (saved.level->hash == level().hash) {
            return;
        }
        change_level(std::move(saved));
        move_to_level(state_, tuning_.settings, level());
        if (spot_) {
            move_to_level(spot_->state, tuning_.settings, level());
        }
        note_placing();
        notices_.tell("Reloaded " + stage_.map->filename().string());
        notices_.complain(warning_lines(level()));
    } catch (const Error& error) {
        map_error_ = error.what();
        notices_.reply(map_error_);
    }
}

void Session::save_spot(const Command& view) {
    spot_ = {state_, view};
}

Command Session::restore_spot() {
    if (!spot_) {
        throw Error("no spot has been saved on this map");
    }
    replay_.reset();
    jump_to(spot_->state);
    return spot_->view;
}

void Session::start_recording(const std::filesystem::path& file) {
    require_writable(file, ".csv");
    std::error_code ignored;
    if (replay_ && std::filesystem::equivalent(file, replay_->source(), ignored)) {
        throw Error(one_line(file.string()) + ": is being replayed; record to another file");
    }
    stop_recording();
    recording_.emplace(stage_.map, level(), state_, tuning_);
    recording_file_ = file;
}

void Session::stop_recording() {
    if (recording_) {
        try {
            save_run(recording_->run(), recording_file_);
        } catch (const Error& error) {
            notices_.complain(error.what());
            recording_file_ = profile_.new_recording();
            save_run(recording_->run(), recording_file_);
        }
        notices_.tell(fmt::format("Saved {} ticks to {}", recording_->run().rows.size(),
                                  recording_file_.string()));
        recording_.reset();
    }
}

void Session::start_replay(Run run, Stage stage) {
    check_map_hash(run, *stage.level);
    const std::vector<std::string> warnings = run.warnings;
    auto replay = std::make_unique<Replay>(std::move(run), *stage.level);
    if (stage.level != stage_.level) {
        enter(std::move(stage));
    }
    stop_recording();
    notices_.complain(warnings);
    replay_ = std::move(replay);
    seek(0);
}

void Session::seek(std::size_t tick) {
    if (replay_) {
        replay_->seek(tick);
        input_ = previous_input_ = replay_->now().input();
        jump_to(replay_->now().state());
        since_placed_ = replay_->time();
    }
}

void Session::take_over() {
    if (replay_) {
        tuning_ = replay_->now().tuning();
        replay_.reset();
        const double raced = since_placed_;
        jump_to(state_);
        since_placed_ = raced;
    }
}

void Session::race(Run run) {
    check_map_hash(run, level());
    const std::vector<std::string> warnings = run.warnings;
    const Replay replay{std::move(run), level()};
    if (replay.length() == 0) {
        throw Error(one_line(replay.source()) + ": has no rows to race");
    }
    notices_.complain(warnings);
    ghost_ = Ghost{replay.track(), replay.lap_began()};
    since_placed_ = replay_ ? replay_->time() : 0.0;
}

void Session::set_twin(const Tuning* other) {
    twin_tuning_ = other;
    twin_ = other != nullptr ? std::optional{Twin{state_}} : std::nullopt;
}

std::vector<Session::GhostPose> Session::ghosts(double behind) const {
    std::vector<GhostPose> poses;
    const auto add = [&](GhostPose::Kind kind, const std::optional<Ghost>& ghost) {
        if (ghost && ghost->course_began && state_.course.phase == Course::Phase::running) {
            poses.push_back(
                {kind, ghost->track.at(*ghost->course_began + state_.course.time - behind)});
        } else if (ghost && kind == GhostPose::Kind::race) {
            const bool at_start =
                ghost->course_began && state_.course.phase == Course::Phase::ready;
            poses.push_back(
                {kind, ghost->track.at(at_start ? *ghost->course_began : since_placed_ - behind)});
        }
    };
    add(GhostPose::Kind::race, ghost_);
    if (!replay_) {
        add(GhostPose::Kind::best, records_.best_ghost());
    }
    if (const std::optional<Sample> pose = twin_ ? twin_->pose(behind) : std::nullopt) {
        poses.push_back({GhostPose::Kind::twin, *pose});
    }
    return poses;
}

}  // namespace strafelab
