#include "lab/features/recorder.hpp"

#include "base/text.hpp"
#include "files/saving.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/demos.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/racing.hpp"

#include <fmt/format.h>

#include <cassert>
#include <utility>

namespace strafelab {
namespace {

void do_record(Lab& lab, const Words& words) {
    if (words.size() == 1 && lab.feature<Recorder>().is_recording()) {
        lab.feature<Recorder>().stop();
        if (lab.host.download) {
            lab.notices.tell("To download it, open the panel's Compare tab");
        }
    } else {
        lab.feature<Recorder>().start(run_file_named(lab, words));
    }
}

void do_replay(Lab& lab, const Words& words) {
    lab.feature<Recorder>().stop();
    const std::filesystem::path file = argument_of(lab, words);
    if (file_type_on_disk(file) == FileType::demo) {
        Demo demo = read_demo(file);
        const std::size_t part = choose_part(demo, {});
        lab.feature<Demos>().watch(std::move(demo), part);
        return;
    }
    Run run = read_run(file);
    OpenMap map = lab.feature<Drops>().map_for(run);
    lab.watch(std::move(run), std::move(map));
}

}  // namespace

void Recorder::start(const std::filesystem::path& file) {
    std::error_code ignored;
    const Timeline* watched = lab.session.timeline();
    if (watched != nullptr && std::filesystem::equivalent(file, watched->source(), ignored)) {
        throw Error(one_line(file.string()) + ": is being replayed; record to another file");
    }
    if (std::filesystem::equivalent(file, lab.feature<Racing>().source(), ignored)) {
        throw Error(one_line(file.string()) + ": is being raced; record to another file");
    }
    require_writable(file, ".csv");
    stop();
    begin_here();
    first_file_ = file;
    output_ = {file};
}

void Recorder::begin_here() {
    const Playthrough& game = lab.session.game();
    builder_.emplace(lab.session.map().file(), game.level(), game.snapshot(), lab.tuner.playing());
}

void Recorder::stop() {
    if (!builder_) {
        return;
    }
    try {
        flush();
    } catch (const Error& error) {
        lab.notices.complain(error.what());
        write_whole(lab.profile.new_recording());
    }
    lab.notices.tell(
        fmt::format("Saved {} ticks to {}", builder_->run().rows.size(), output_.file.string()));
    builder_.reset();
}

void Recorder::on_frame(double seconds) {
    constexpr double interval = 0.5;
    constexpr double interval_after_failure = 2.0;
    until_flush_ -= seconds;
    if (!builder_ || builder_->run().rows.empty() || until_flush_ > 0.0) {
        return;
    }
    const bool saved = lab.notices.attempt_quietly([this] { flush(); });
    until_flush_ = saved ? interval : interval_after_failure;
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
        lab.notices.tell(fmt::format("Another program changed {}, so the recording is now in {}",
                                     next.file.string(), output_.file.string()));
    }
}

void Recorder::write_whole(const std::filesystem::path& file) {
    Output next{file};
    const std::string text =
        next.writer.more_of(builder_->run(), std::filesystem::absolute(file).parent_path());
    next.size = text.size();
    if (const auto kept = save_file(file, text)) {
        lab.notices.tell("Recording to " + file.string() + kept_note(kept));
    }
    output_ = std::move(next);
}

std::filesystem::path Recorder::next_file() const {
    const std::filesystem::path stem = first_file_.parent_path() / first_file_.stem();
    return unused_name(stem, first_file_.extension().string());
}

void Recorder::read_files_beside_map() {
    const MapText& map = lab.session.map().text();
    files_beside_map_.clear();
    const auto read = [&](const std::vector<std::string>& names, const Files::Name& folder) {
        for (const std::string& name : names) {
            Notices ignored;  // The map has opened without it.
            ignored.attempt([&] {
                files_beside_map_.emplace(name, map.files.bytes(folder / name, map_limit_mib));
            });
        }
    };
    read(lab.session.map().level().files_beside, map.name_in_files.parent_path());
    read(lab.session.map().level().game_files, {});
}

void Recorder::keep_map_for(Run run, const std::filesystem::path& run_file) {
    const MapText& map = lab.session.map().text();
    const std::filesystem::path folder = unused_name(map_folder_for(run_file), "");
    const std::filesystem::path copy = folder / map.name_in_files.filename();
    for (const auto& [name, bytes] : files_beside_map_) {
        make_folder_for(folder / name);
        write_file(folder / name, bytes);
    }
    make_folder_for(copy);
    write_file(copy, map.text);
    run.map = copy;
    save_run(run, run_file);
    lab.notices.reply(fmt::format("{} now plays on a copy of the map as it was, {}",
                                  run_file.string(), copy.string()));
}

std::filesystem::path Recorder::map_folder_for(std::filesystem::path run_file) {
    return run_file.replace_extension() += "-map";
}

void Recorder::before_tick() {
    if (builder_ && builder_->run().rows.empty()) {
        begin_here();  // A file cannot say in which order things were done before its first row.
    }
}

void Recorder::on_tick(const GameEvents& /*events*/) {
    if (builder_ && lab.session.is_live()) {
        if (builder_->run().rows.empty()) {
            read_files_beside_map();
        }
        const Playthrough& game = lab.session.game();
        builder_->add_tick(game.last_input(), game.snapshot(), lab.session.tuning());
    }
}

void Recorder::before_reset(const Reset& reset) {
    if (!reset.changes_map()) {
        stop();
    } else if (builder_ && !builder_->run().rows.empty()) {
        // A run has one map, so the recording goes on in the next file.
        Run part = builder_->run();
        stop();
        if (reset.cause == Reset::Cause::map_reloaded) {
            lab.notices.attempt([&] { keep_map_for(std::move(part), output_.file); });
        }
        begin_here();
        output_ = {next_file()};
        lab.notices.tell("The recording goes on in " + output_.file.string());
    }
}

void Recorder::on_reset(const Reset& reset) {
    if (!builder_ || !lab.session.is_live()) {
        return;
    }
    const Playthrough& game = lab.session.game();
    if (reset.changes_map()) {
        assert(builder_->run().rows.empty());
        begin_here();
    } else if (reset.cause == Reset::Cause::action) {
        builder_->add_action(reset.action, lab.session.tuning());
    } else {
        builder_->add_state(game.snapshot(), game.level(), lab.session.tuning());
    }
}

std::vector<ConsoleCommand> Recorder::commands() {
    return {
        {"record", "[FILE]", "Start recording, or stop and save.", do_record},
        {"replay", "FILE", "Watch a run or a game's demo.", do_replay},
    };
}

}  // namespace strafelab
