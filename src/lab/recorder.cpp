#include "lab/recorder.hpp"

#include "files/saving.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {

void Recorder::start(const std::filesystem::path& file, const OpenMap& map, const Playthrough& game,
                     const Tuning& tuning) {
    require_writable(file, ".csv");
    stop();
    builder_.emplace(map.file(), game.level(), game.snapshot(), tuning);
    first_file_ = file;
    output_ = {file};
}

void Recorder::stop() {
    if (!builder_) {
        return;
    }
    try {
        flush();
    } catch (const Error& error) {
        notices_.complain(error.what());
        write_whole(profile_.new_recording());
    }
    notices_.tell(
        fmt::format("Saved {} ticks to {}", builder_->run().rows.size(), output_.file.string()));
    builder_.reset();
}

void Recorder::pass(double seconds) {
    constexpr double interval = 0.5;
    constexpr double interval_after_failure = 2.0;
    until_flush_ -= seconds;
    if (!builder_ || builder_->run().rows.empty() || until_flush_ > 0.0) {
        return;
    }
    const bool saved = notices_.attempt_quietly([this] { flush(); });
    until_flush_ = saved ? interval : interval_after_failure;
}

void Recorder::next_part(const OpenMap& map, const Playthrough& game, const Tuning& tuning) {
    if (builder_ && !builder_->run().rows.empty()) {
        stop();
        builder_.emplace(map.file(), game.level(), game.snapshot(), tuning);
        output_ = {next_file()};
        notices_.tell("The recording goes on in " + output_.file.string());
    }
}

void Recorder::flush() {
    if (output_.size == 0 || !output_.writer.can_go_on_with(builder_->run())) {
        write_whole(output_.file);
        return;
    }
    Output next = output_;
    const std::string text = next.writer.more_of(builder_->run(), {});
    next.size += text.size();
    if (extend_file(output_.file, output_.size, text)) {
        output_ = std::move(next);
    } else {
        write_whole(next_file());
        notices_.tell(fmt::format("Another program changed {}, so the recording is now in {}",
                                  next.file.string(), output_.file.string()));
    }
}

void Recorder::write_whole(const std::filesystem::path& file) {
    Output next{file};
    const std::string text =
        next.writer.more_of(builder_->run(), std::filesystem::absolute(file).parent_path());
    next.size = text.size();
    if (const auto kept = save_file(file, text)) {
        notices_.tell("Recording to " + file.string() + kept_note(kept));
    }
    output_ = std::move(next);
}

std::filesystem::path Recorder::next_file() const {
    const std::filesystem::path stem = first_file_.parent_path() / first_file_.stem();
    return unused_name(stem, first_file_.extension().string());
}

void Recorder::before_tick(const OpenMap& map, const Playthrough& game, const Tuning& tuning) {
    if (builder_ && builder_->run().rows.empty()) {
        // A file cannot say in which order things were done before its first row.
        builder_.emplace(map.file(), game.level(), game.snapshot(), tuning);
    }
}

void Recorder::after_tick(const Playthrough& game, const Tuning& tuning) {
    if (builder_) {
        builder_->add_tick(game.last_input(), game.snapshot(), tuning);
    }
}

void Recorder::add_action(Action action, const Tuning& tuning) {
    if (builder_) {
        builder_->add_action(action, tuning);
    }
}

void Recorder::add_jump(const Playthrough& game, const Tuning& tuning) {
    if (builder_) {
        builder_->add_state(game.snapshot(), game.level(), tuning);
    }
}

}  // namespace strafelab
