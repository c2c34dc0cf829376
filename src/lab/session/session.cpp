#include "lab/session/session.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace strafelab {

Session::Session(OpenMap map, Tuner& tuner, Notices& notices)
    : tuner_(tuner), notices_(notices), map_(std::move(map)),
      game_(map_.shared_level(), tuner.playing().settings) {
    controls.face(0.0F, map_.level().spawns.front().yaw);
}

double Session::tick_seconds() const {
    return timeline_ ? timeline_->tick_seconds() : double{tick_length(tuning().settings)};
}

std::span<const Sample> Session::recent(double seconds) const {
    const double now = timeline_ ? timeline_->time() : live_track_.end_time();
    return (timeline_ ? timeline_->track() : live_track_).between(now - seconds, now);
}

std::vector<GameEvents> Session::advance(double seconds) {
    const double clamped = std::min(seconds, TickClock::longest_frame);
    reload_map(seconds);
    controls.turn_for(is_live() ? clamped * clock.live_speed() : clamped, preferences().look);
    clock.add_frame(seconds, tick_seconds(), !is_live());
    while (clock.take(tick_seconds())) {
        const GameEvents events = tick(controls.take_input(1 + clock.ticks_due(tick_seconds())));
        present(events);
        if (events.placed_facing && is_live()) {
            notify_respawn();
        }
    }
    if (camera.mode() == ReplayCamera::Mode::free) {
        camera.fly(controls.take_input(), clamped);
    } else if (!is_live()) {
        face_as_last_input();
    }
    return std::exchange(frame_events_, {});
}

GameEvents Session::tick(const Input& input) {
    assert(game_.shared_level() == map_.shared_level());
    if (timeline_ && timeline_->done()) {
        game_.stand_still();
        return {};
    }
    const GameEvents events = timeline_ ? tick_timeline(*timeline_) : tick_live(input);
    for (SessionListener* listener : listeners_) {
        listener->on_tick(events);
    }
    return events;
}

GameEvents Session::tick_live(const Input& input) {
    constexpr double seconds_remembered = 20.0;
    for (SessionListener* listener : listeners_) {
        listener->before_tick();
    }
    const GameEvents events = game_.tick(input, tuning());
    live_track_.add(tick_seconds(), game_.snapshot(), input.command, events, tuning().settings);
    live_track_.keep_last(seconds_remembered);
    return events;
}

GameEvents Session::tick_timeline(Timeline& timeline) {
    const GameEvents events = timeline.advance();
    game_.follow(timeline, events);
    return events;
}

/// Shows the player what happened: turns the view, posts messages, and queues sounds and effects.
void Session::present(const GameEvents& events) {
    if (is_live()) {
        if (events.placed_facing && !events.kept_view) {
            controls.face(0.0F, *events.placed_facing);
        } else if (events.turned != 0.0F) {
            controls.turn(-double{events.turned}, 0.0);
        }
        if (events.cut_at != no_entity) {
            notices_.complain_once(cut_warning(events.cut_at, game_.level()));
        }
    }
    if (events.message) {
        notices_.announce(text_of(*events.message, game_.level()));
    }
    if (events.moves.displaced != zero_vector) {
        notices_.complain_once(displacement_notice(events.moves.displaced));
    }
    frame_events_.push_back(events);
}

void Session::face_as_last_input() {
    controls.face(game_.last_input().command.pitch, game_.last_input().command.yaw);
}

void Session::notify(const Reset& reset) {
    live_track_.cut();
    for (SessionListener* listener : listeners_) {
        listener->on_reset(reset);
    }
}

void Session::notify_respawn() {
    for (SessionListener* listener : listeners_) {
        listener->on_respawn();
    }
}

void Session::apply(Action action) {
    assert(is_live());
    const GameEvents events = game_.perform(action, tuning().settings);
    present(events);
    notify({Reset::Cause::action, action, events.placed_facing.has_value()});
}

void Session::perform(Action action) {
    take_over();
    clock.set_paused(false);
    apply(action);
    if (action != Action::noclip) {
        notify_respawn();
    }
}

void Session::go_to_spawn(std::size_t index) {
    take_over();
    const std::size_t count = map_.level().spawns.size();
    while (static_cast<std::size_t>(game_.state().spawn) != index % count) {
        apply(Action::next_spawn);
    }
    perform(Action::respawn);
}

void Session::put_player_at(glm::vec3 origin) {
    take_over();
    game_.put_at(origin, tuning().settings);
    notify({.cause = Reset::Cause::moved, .was_placed = true});
}

void Session::restore(const Playthrough& saved, float pitch, float yaw) {
    const bool ended = end_timeline();
    game_.jump_to(saved);
    controls.face(pitch, yaw);
    notify({.cause = Reset::Cause::moved, .was_placed = true, .ended_timeline = ended});
}

void Session::go_to_start_of(const Timeline& timeline) {
    assert(timeline.tick() == 0);
    Playthrough start = game_;
    start.jump_to(timeline);
    restore(start, 0.0F, timeline.input().command.yaw);
}

Reset Session::change_map(OpenMap map, Reset::Cause cause) {
    for (SessionListener* listener : listeners_) {
        listener->before_reset({cause});
    }
    if (cause == Reset::Cause::map_opened) {
        tuner_.leave_map();
    }
    const bool ended = end_timeline();
    map_ = std::move(map);
    notices_.clear_announcement();
    return {.cause = cause, .ended_timeline = ended};
}

void Session::open(OpenMap map) {
    const Reset reset = change_map(std::move(map), Reset::Cause::map_opened);
    clock.set_paused(false);
    game_.jump_to(Playthrough{map_.shared_level(), tuning().settings});
    controls.face(0.0F, map_.level().spawns.front().yaw);
    notify(reset);
}

void Session::set_zones(std::optional<TimerZones> zones) {
    const Reset reset = change_map(map_.with_zones(std::move(zones)), Reset::Cause::zones_changed);
    game_.carry_to(map_.shared_level(), tuning().settings);
    notify(reset);
}

void Session::reload_map(double seconds) {
    try {
        std::optional<OpenMap> saved = map_.saved_after(seconds);
        if (!saved) {
            return;
        }
        const Reset reset = change_map(std::move(*saved), Reset::Cause::map_reloaded);
        game_.carry_to(map_.shared_level(), tuning().settings);
        notify(reset);
        notices_.tell("Reloaded " + map_.file().value_or("").filename().string());
        notices_.complain(warning_lines(map_.level()));
    } catch (const Error& error) {
        map_.set_error(error.what());
        notices_.reply(map_.error());
    }
}

void Session::watch(Timeline timeline, OpenMap map) {
    assert(timeline.level() == map.shared_level());
    for (SessionListener* listener : listeners_) {
        listener->before_reset({Reset::Cause::watch});
    }
    if (map.shared_level() != map_.shared_level()) {
        open(std::move(map));
    }
    notices_.complain(timeline.warnings());
    game_.jump_to(timeline_.emplace(std::move(timeline)));
    notify({Reset::Cause::watch});
}

void Session::seek(std::size_t tick) {
    if (timeline_) {
        timeline_->seek(tick);
        game_.jump_to(*timeline_);
        notify({Reset::Cause::seek});
    }
}

void Session::take_over() {
    if (!timeline_) {
        return;
    }
    if (tuning() != tuner_.playing()) {
        tuner_.borrow(tuning());
        notices_.tell("The run's cvars are now set B. Set A is as you left it.");
    }
    if (timeline_->is_recorded_path()) {
        game_.unstick(tuning().settings);  // The path may lead through what is solid today.
    }
    end_timeline();
    game_.stand_still();
    notify({.cause = Reset::Cause::take_over, .ended_timeline = true});
}

bool Session::end_timeline() {
    if (std::exchange(camera, {}).mode() != ReplayCamera::Mode::eyes) {
        face_as_last_input();
    }
    if (timeline_) {
        clock.set_paused(false);
    }
    return std::exchange(timeline_, std::nullopt).has_value();
}

}  // namespace strafelab
