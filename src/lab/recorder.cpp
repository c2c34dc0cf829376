#include "lab/recorder.hpp"

#include "files/saving.hpp"

#include <fmt/core.h>

namespace strafelab {

void Recorder::start(const std::filesystem::path& file, const OpenMap& map, const Playthrough& game,
                     const Tuning& tuning) {
    require_writable(file, ".csv");
    stop();
    tape_.emplace(map.file(), game.level(), game.moment(), tuning);
    file_ = file;
}

void Recorder::stop() {
    if (!tape_) {
        return;
    }
    try {
        save_run(tape_->run(), file_);
    } catch (const Error& error) {
        notices_.complain(error.what());
        file_ = profile_.new_recording();
        save_run(tape_->run(), file_);
    }
    notices_.tell(fmt::format("Saved {} ticks to {}", tape_->run().rows.size(), file_.string()));
    tape_.reset();
}

void Recorder::before_tick(const OpenMap& map, const Playthrough& game, const Tuning& tuning) {
    if (tape_ && tape_->run().rows.empty()) {
        // A file cannot say in which order things were done before its first row.
        tape_.emplace(map.file(), game.level(), game.moment(), tuning);
    }
}

void Recorder::after_tick(const Playthrough& game, const Tuning& tuning) {
    if (tape_) {
        tape_->add_tick(game.last_input(), game.moment(), tuning);
    }
}

void Recorder::add_action(Action action, const Tuning& tuning) {
    if (tape_) {
        tape_->add_action(action, tuning);
    }
}

void Recorder::add_jump(const Playthrough& game, const Tuning& tuning) {
    if (tape_) {
        tape_->add_state(game.moment(), game.level(), tuning);
    }
}

}  // namespace strafelab
