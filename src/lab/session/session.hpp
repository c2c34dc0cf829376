#pragma once

// What the window shows: live play, or a `Timeline`. Either way the present state is in a
// `Playthrough`, which `Controls` and `TickClock` drive and the camera looks at.

#include "lab/profile/tuner.hpp"
#include "lab/session/camera.hpp"
#include "lab/session/clock.hpp"
#include "lab/session/open_map.hpp"

#include <optional>
#include <span>
#include <vector>

namespace strafelab {

/// A change of the game's state that is not a tick.
struct Reset {
    enum class Cause {
        action,     ///< Such as a respawn.
        moved,      ///< By `setpos`, or to a saved spot or the start of a run.
        watch,      ///< A timeline has begun.
        seek,       ///< In a timeline.
        take_over,  ///< Live play goes on from a timeline's tick.
        map_reloaded,
        zones_changed,
        map_opened,
    };

    Cause cause = Cause::moved;
    Action action = Action::respawn;  ///< Which one, if that is the cause.
    bool was_placed = false;          ///< The player was put somewhere else on the same map.
    bool ended_timeline = false;

    [[nodiscard]] bool changes_map() const {
        return cause == Cause::map_reloaded || cause == Cause::zones_changed ||
               cause == Cause::map_opened;
    }
};

/// Hears of all that happens in a session. Listeners are called in the order they were added.
class SessionListener {
public:
    virtual ~SessionListener() = default;

    /// In live play only.
    virtual void before_tick() {}

    /// In live play and in a timeline.
    virtual void on_tick(const GameEvents& /*events*/) {}

    /// Before the map changes or a timeline begins. Throwing `Error` cancels that.
    virtual void before_reset(const Reset& /*reset*/) {}
    virtual void on_reset(const Reset& /*reset*/) {}

    /// A command or the map has put the live player somewhere, and all listeners have heard of it.
    /// Only here may a listener change the session.
    virtual void on_respawn() {}
};

/// One map, played live or watched. Whatever opens a map or a timeline may throw `Error`.
class Session {
public:
    Session(OpenMap map, Tuner& tuner, Notices& notices);

    /// It must last as long as the session is used.
    void add_listener(SessionListener& listener) { listeners_.push_back(&listener); }

    [[nodiscard]] const OpenMap& map() const { return map_; }
    [[nodiscard]] const Playthrough& game() const { return game_; }
    [[nodiscard]] const Preferences& preferences() const { return tuner_.config().preferences; }
    [[nodiscard]] bool is_live() const { return !timeline_; }

    /// Null in live play.
    [[nodiscard]] const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }

    /// The one in force: the timeline's, if there is one.
    [[nodiscard]] const Tuning& tuning() const {
        return timeline_ ? timeline_->tuning() : tuner_.playing();
    }

    /// The length of the last tick.
    [[nodiscard]] double tick_seconds() const;

    /// The samples of the last seconds up to now.
    [[nodiscard]] std::span<const Sample> recent(double seconds) const;

    /// Reloads the map if it was saved, and plays the ticks that are due. Returns the events since
    /// the last call.
    std::vector<GameEvents> advance(double seconds);

    /// Plays one tick, whatever the clock says. A timeline ignores the input.
    GameEvents tick(const Input& input);

    // These end a timeline, and go on live.
    void perform(Action action);
    void go_to_spawn(std::size_t index);
    void put_player_at(glm::vec3 origin);
    void restore(const Playthrough& saved, float pitch, float yaw);
    void go_to_start_of(const Timeline& timeline);
    void open(OpenMap map);
    /// See `OpenMap::with_zones`. The player stays where they are.
    void set_zones(std::optional<TimerZones> zones);

    /// See `OpenMap::set_dropped_files` and `OpenMap::redraw`. Play goes on undisturbed.
    void set_dropped_files(Files files) { map_.set_dropped_files(std::move(files)); }
    bool redraw_map() { return map_.redraw(); }

    /// As `perform`, but in live play only, and with no call of `on_respawn`.
    void apply(Action action);

    /// `map` has the timeline's level, and may be the open one.
    void watch(Timeline timeline, OpenMap map);

    // These two do nothing in live play.
    void seek(std::size_t tick);

    /// Plays on live from the timeline's tick. If its cvars are not the player's, they become set
    /// B.
    void take_over();

    Controls controls;
    TickClock clock;
    ReplayCamera camera;  ///< At the eyes in live play.

private:
    GameEvents tick_live(const Input& input);
    GameEvents tick_timeline(Timeline& timeline);
    void present(const GameEvents& events);
    void face_as_last_input();

    /// Returns whether there was one. Its pause ends with it.
    bool end_timeline();
    void reload_map(double seconds);

    /// Returns what to tell the listeners, once the game is on the new map.
    Reset change_map(OpenMap map, Reset::Cause cause);
    void notify(const Reset& reset);
    void notify_respawn();

    Tuner& tuner_;
    Notices& notices_;
    std::vector<SessionListener*> listeners_;
    OpenMap map_;
    Playthrough game_;
    Track live_track_;
    std::optional<Timeline> timeline_;
    std::vector<GameEvents> frame_events_;
};

}  // namespace strafelab
