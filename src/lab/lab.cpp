#include "lab/lab.hpp"

#include "base/text.hpp"
#include "config/link.hpp"
#include "config/offers.hpp"
#include "lab/commands.hpp"
#include "lab/map_choice.hpp"
#include "lab/sharing.hpp"
#include "lab/stations.hpp"

#include <array>
#include <exception>
#include <utility>

namespace strafelab {

Lab::Lab(Profile profile, const Config& stored, Config launched, OpenMap map, Notices so_far)
    : profile_(std::move(profile)), notices_(std::move(so_far)),
      tuner_(std::move(launched), profile_, notices_),
      autosave_(stored, tuner_, profile_, notices_), map_(std::move(map)),
      game_(map_.shared_level(), tuner_.playing().settings) {
    controls_.face(0.0F, map_.level().spawns.front().yaw);
}

std::span<const Sample> Lab::recent(double seconds) const {
    const double now = replay_ ? replay_->time() : track_.end_time();
    return (replay_ ? replay_->track() : track_).between(now - seconds, now);
}

bool Lab::shows_fair_lap() const {
    return game_.state().course.phase == Course::Phase::finished &&
           (replay_ ? !game_.noclip_helped() : racing_.lap_counted());
}

void Lab::save_config() {
    // One that fails does not keep the others from being saved.
    const std::array<std::function<void()>, 3> saves{[this] { autosave_.save(); },
                                                     [this] { racing_.save_records(); },
                                                     [this] { school_.save(); }};
    std::exception_ptr fault;
    for (const auto& save : saves) {
        try {
            save();
        } catch (const Error& error) {
            if (fault) {
                notices_.complain_once(error.what());
            } else {
                fault = std::current_exception();
            }
        }
    }
    if (fault) {
        std::rethrow_exception(fault);
    }
}

void Lab::save_when_due(double seconds) {
    constexpr double interval = 2.0;
    recorder_.pass(seconds);
    since_save_ += seconds;
    if (since_save_ > interval) {
        since_save_ = 0.0;
        notices_.attempt_quietly([this] { save_config(); });
    }
}

void Lab::press(std::string_view key) {
    const auto bound = config().bindings.find(key);
    if (bound == config().bindings.end()) {
        return;
    }
    for (const Words& words : statements_of(bound->second)) {
        if (const std::optional<Button> button = button_named(words[0])) {
            controls_.press(*button, key);
        } else {
            run(words);
        }
    }
    if (clock_.is_paused()) {
        controls_.forget_presses();
    }
}

void Lab::execute(std::string_view line) {
    if (is_script(line)) {
        notices_.attempt([&] { run_script(*this, line); });
        return;
    }
    if (is_link(line)) {
        follow_link(*this, line);
        return;
    }
    // Quake III's console wants a slash before a command.
    if (line.starts_with('\\') || (line.starts_with('/') && !line.starts_with("//"))) {
        line.remove_prefix(1);
    }
    notices_.attempt([&] {
        for (const Words& words : statements_of(line)) {
            run_statement(*this, words);
        }
    });
}

void Lab::run(const Words& statement) {
    notices_.attempt([&] { run_statement(*this, statement); });
}

std::vector<GameEvents> Lab::advance(double seconds) {
    const auto length = [this] { return double{tick_length(tuning().settings)}; };
    const double lived = std::min(seconds, TickClock::longest_frame);
    notices_.age_by(lived);
    since_opening_ += lived;
    reload_map(seconds);
    rescale_map(seconds);
    controls_.turn_for(replay_ ? lived : lived * clock_.live_speed(), config().preferences.look);
    clock_.add_frame(seconds, length(), replay_ != nullptr);
    while (clock_.take(length())) {
        note(tick(controls_.take_input(1 + clock_.ticks_due(length()))));
        if (frame_events_.back().placed_facing && !replay_) {
            begin_lesson();
        }
    }
    if (camera_.mode() == ReplayCamera::Mode::free) {
        camera_.fly(controls_.take_input(), lived);
    } else if (replay_) {
        controls_.face(game_.last_input().command.pitch, game_.last_input().command.yaw);
    }
    notices_.attempt([&] { search(lived); });
    save_when_due(seconds);
    return std::exchange(frame_events_, {});
}

void Lab::search(double seconds) {
    ruler_.work(seconds, game_, tuning().settings);
    if (route_finder_.work(seconds, notices_)) {
        race(route_finder_.route());
    }
    if (!config().preferences.show.reach) {
        reach_survey_.stop();
    } else if (!route_finder_.is_searching()) {
        reach_survey_.work({map_.shared_level(), tuner_.playing(), skill(), game_.state().spawn},
                           seconds, host_.threads);
    }
}

GameEvents Lab::tick(const Input& input) {
    if (replay_ && replay_->now().done()) {
        game_.stand_still();
        return {};
    }
    const GameEvents events = replay_ ? replay_->advance() : tick_live(input);
    if (replay_) {
        game_.follow(replay_->now(), events);
    }
    coaching_.follow(game_, events, tuning().settings);
    racing_.follow(game_, events, tick_length(tuning().settings), tuner_.other());
    return events;
}

GameEvents Lab::tick_live(const Input& input) {
    constexpr double seconds_remembered = 20.0;
    recorder_.before_tick(map_, game_, tuning());
    const GameEvents events = game_.tick(input, tuning());
    track_.add(game_.player(), game_.view(), input.command, events, tuning().settings);
    track_.keep_last(seconds_remembered);
    recorder_.after_tick(game_, tuning());
    const bool is_slowed = clock_.live_speed() < 1.0F;
    if (is_slowed && game_.state().course.phase == Course::Phase::running) {
        racing_.abandon_lap();
    }
    racing_.time_lap(map_, game_, events, tuning());
    school_.follow(game_, events, tuning(), is_slowed);
    end_offer_if_left(events.placed_facing.has_value());
    return events;
}

void Lab::end_offer_if_left(bool was_placed) {
    const Sign* sign = tuner_.offering_sign();
    // A lesson's yard is one station, however long it is.
    if (sign != nullptr && (was_placed || !lesson_of(game_)) &&
        has_left_station(*sign, game_.level(), game_.player().origin, was_placed)) {
        notices_.tell(std::string{lesson_of(game_) ? "Left the lesson" : "Left the station"} +
                      "; its offer has ended: " + one_line(sign->offer));
        tuner_.return_offer();
    }
}

void Lab::note(const GameEvents& events) {
    if (events.placed_facing && !events.kept_view && !replay_) {
        controls_.face(0.0F, *events.placed_facing);
    } else if (events.turned != 0.0F && !replay_) {
        controls_.turn(-double{events.turned}, 0.0);
    }
    if (events.message) {
        notices_.announce(text_of(*events.message, game_.level()));
    }
    if (events.moves.displaced != zero_vector) {
        notices_.complain_once(displacement_notice(events.moves.displaced));
    }
    if (events.cut_at != no_entity && !replay_) {
        notices_.complain_once(cut_warning(events.cut_at, game_.level()));
    }
    frame_events_.push_back(events);
}

void Lab::end_replay() {
    if (std::exchange(camera_, {}).mode() != ReplayCamera::Mode::eyes) {
        controls_.face(game_.last_input().command.pitch, game_.last_input().command.yaw);
    }
    if (std::exchange(replay_, nullptr)) {
        coaching_.forget();
    }
}

/// The game has come to its state by no tick or action, `raced` seconds into a race.
void Lab::on_discontinuity(double raced) {
    if (!replay_) {
        recorder_.add_jump(game_, tuning());
    }
    track_.cut();
    coaching_.cut();
    school_.give_up();
    racing_.restart(game_, raced);
}

void Lab::perform(Action action) {
    take_over();
    clock_.set_paused(false);
    apply(action);
    if (action != Action::noclip) {
        begin_lesson();
    }
}

void Lab::go_to_spawn(std::size_t index) {
    take_over();
    const std::size_t count = map_.level().spawns.size();
    while (static_cast<std::size_t>(game_.state().spawn) != index % count) {
        apply(Action::next_spawn);
    }
    perform(Action::respawn);
}

/// In the school, whatever puts the player at a start begins a new try.
void Lab::begin_lesson() {
    const std::optional<std::size_t> lesson = lesson_of(game_);
    if (!lesson) {
        return;
    }
    apply(Action::restart);
    if (!school_.begin(game_)) {
        return;
    }
    coaching_.forget();
    const Sign* sign = game_.sign_at_hand();
    if (lessons()[*lesson].takes_offer && sign != nullptr &&
        with_offer(tuning(), *sign) != tuning()) {
        tuner_.use_offer(*sign);
    }
}

void Lab::apply(Action action) {
    const GameEvents events = game_.perform(action, tuning().settings);
    note(events);
    recorder_.add_action(action, tuning());
    end_offer_if_left(events.placed_facing.has_value());
    track_.cut();
    coaching_.cut();
    racing_.restart(game_, 0.0);
}

void Lab::put_player_at(glm::vec3 origin) {
    take_over();
    game_.put_at(origin, tuning().settings);
    on_discontinuity(0.0);
    end_offer_if_left(true);
}

void Lab::save_spot(std::string name) {
    const glm::vec2 facing =
        replay_ ? game_.angles(1.0F) : glm::vec2{controls_.pitch(), controls_.yaw()};
    spots_.save({std::move(name), game_, facing.x, facing.y});
    spots_.carry_to(map_.shared_level(), tuning().settings);
}

void Lab::restore_spot(std::string_view name) {
    const SavedSpot& spot = spots_.choose(name);
    end_replay();
    game_.jump_to(spot.game);
    controls_.face(spot.pitch, spot.yaw);
    on_discontinuity(0.0);
    end_offer_if_left(true);
}

void Lab::go_to_start_of(const Replay& run) {
    end_replay();
    game_.jump_to(run);
    controls_.face(0.0F, run.now().input().command.yaw);
    on_discontinuity(0.0);
    end_offer_if_left(true);
}

void Lab::change_map(OpenMap map) {
    if (route_finder_.request() != nullptr) {
        stop_racing();
    }
    recorder_.next_part(map_, game_, tuning());
    end_replay();
    map_ = std::move(map);
}

void Lab::note_new_map() {
    recorder_.before_tick(map_, game_, tuning());
    track_.cut();
    racing_.restart(game_, 0.0);
}

void Lab::enter(OpenMap map) {
    change_map(std::move(map));
    panes_.map_list.clear();
    since_opening_ = 0.0;
    spots_ = {};
    ruler_.clear();
    coaching_.forget();
    school_.leave();
    tuner_.return_offer();
    racing_.stop_racing();
    game_.jump_to(Playthrough{map_.shared_level(), tuning().settings});
    note_new_map();
}

void Lab::open_map(const std::optional<std::filesystem::path>& file) {
    try {
        enter(OpenMap{file, config().preferences.mesh_scale});
    } catch (const SeveralMaps&) {
        offer_maps(maps_in(file_on_disk(file.value_or(""))));
        return;
    }
    controls_.face(0.0F, map_.level().spawns.front().yaw);
    map_.introduce(notices_);
    remember_map();
}

void Lab::offer_maps(std::vector<std::filesystem::path> maps) {
    panes_ = {.map_list = std::move(maps)};
    controls_.release_all();
}

std::string_view Lab::offered_preset() const {
    constexpr double offer_seconds = 20.0;
    return since_opening_ < offer_seconds && !map_.is_built_in() && !replay_
               ? preset_to_offer(map_.level(), tuning().preset)
               : std::string_view{};
}

void Lab::remember_map() {
    if (!map_.is_built_in()) {
        notices_.attempt([this] { profile_.remember_map(map_.file().value_or("")); });
    }
}

void Lab::reload_map(double seconds) {
    try {
        std::optional<OpenMap> saved = map_.saved_after(seconds);
        if (!saved) {
            return;
        }
        change_map(std::move(*saved));
        game_.carry_to(map_.shared_level(), tuning().settings);
        spots_.carry_to(map_.shared_level(), tuning().settings);
        note_new_map();
        notices_.tell("Reloaded " + map_.file()->filename().string());
        notices_.complain(warning_lines(map_.level()));
    } catch (const Error& error) {
        map_.set_error(error.what());
        notices_.reply(map_.error());
    }
}

void Lab::rescale_map(double seconds) {
    const float scale = config().preferences.mesh_scale;
    if (mesh_scale_.has_settled(scale, seconds) &&
        map_.level().mesh_scale.value_or(scale) != scale) {
        notices_.attempt([&] { open_map(std::optional{map_.file()}); });
    }
}

void Lab::start_recording(const std::filesystem::path& file) {
    std::error_code ignored;
    if (replay_ && std::filesystem::equivalent(file, replay_->source(), ignored)) {
        throw Error(one_line(file.string()) + ": is being replayed; record to another file");
    }
    if (std::filesystem::equivalent(file, racing_.source(), ignored)) {
        throw Error(one_line(file.string()) + ": is being raced; record to another file");
    }
    recorder_.start(file, map_, game_, tuner_.playing());
}

void Lab::start_replay(Run run, OpenMap map) {
    auto replay = std::make_unique<Replay>(std::move(run), map);
    recorder_.stop();
    if (map.shared_level() != map_.shared_level()) {
        enter(std::move(map));
    }
    notices_.complain(replay->warnings());
    replay_ = std::move(replay);
    seek(0);
}

void Lab::seek(std::size_t tick) {
    if (replay_) {
        replay_->seek(tick);
        game_.jump_to(*replay_);
        on_discontinuity(replay_->time());
    }
}

void Lab::take_over() {
    if (!replay_) {
        return;
    }
    if (tuning() != tuner_.playing()) {
        tuner_.play_as_b(tuning());
        autosave_.skip_set_b();
        notices_.tell("The run's cvars are now set B. Set A is as you left it.");
    }
    end_replay();
    game_.carry_to(map_.shared_level(), tuning().settings);
    game_.stand_still();
    on_discontinuity(racing_.elapsed());
}

void Lab::borrow(const std::optional<Tuning>& tuning, std::optional<float> fov) {
    notices_.attempt_quietly([this] { autosave_.save(); });
    if (tuning) {
        take_over();
        tuner_.play_as_b(*tuning);
        autosave_.skip_set_b();
    }
    if (fov) {
        config().preferences.display.fov = *fov;
        autosave_.skip_fov();
    }
}

void Lab::stop_racing() {
    racing_.stop_racing();
    route_finder_.recall();
}

void Lab::race(Run run) {
    const Replay rival{std::move(run), map_};
    racing_.race(rival, replay_ ? replay_->time() : 0.0);
    notices_.complain(rival.warnings());
}

}  // namespace strafelab
