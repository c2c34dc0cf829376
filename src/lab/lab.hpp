#pragma once

#include "lab/autosave.hpp"
#include "lab/clock.hpp"
#include "lab/controls.hpp"
#include "lab/debounce.hpp"
#include "lab/host.hpp"
#include "lab/racing.hpp"
#include "lab/reach_survey.hpp"
#include "lab/recorder.hpp"
#include "lab/replay_camera.hpp"
#include "lab/route_finder.hpp"
#include "lab/ruler.hpp"
#include "lab/school.hpp"
#include "lab/spots.hpp"

#include <memory>
#include <string_view>

namespace strafelab {

/// What lies over the game.
struct Panes {
    bool panel_open = false;
    bool console_open = false;
    std::vector<std::filesystem::path> map_list;  ///< To choose from; empty while it is closed.
    std::string pasted{};  ///< Lines that were pasted into the console, and wait for Enter.
};

/// The whole program but for its window: keys and commands go in, and frames of time pass. It does
/// only what takes several of its parts. Whatever reads or writes a file throws `Error`.
class Lab {
public:
    /// `stored` is what `profile` held, and `launched` is that with the command line applied.
    Lab(Profile profile, const Config& stored, Config launched, OpenMap map, Notices so_far);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;

    // The parts that may be changed on their own.
    [[nodiscard]] Notices& notices() { return notices_; }
    [[nodiscard]] Tuner& tuner() { return tuner_; }
    [[nodiscard]] Config& config() { return tuner_.config(); }
    [[nodiscard]] Controls& controls() { return controls_; }
    [[nodiscard]] TickClock& clock() { return clock_; }
    [[nodiscard]] Panes& panes() { return panes_; }
    [[nodiscard]] Host& host() { return host_; }
    [[nodiscard]] RouteFinder& route_finder() { return route_finder_; }
    [[nodiscard]] School& school() { return school_; }
    [[nodiscard]] Ruler& ruler() { return ruler_; }
    [[nodiscard]] ReplayCamera& camera() { return camera_; }

    [[nodiscard]] const Notices& notices() const { return notices_; }
    [[nodiscard]] const Tuner& tuner() const { return tuner_; }
    [[nodiscard]] const Config& config() const { return tuner_.config(); }
    [[nodiscard]] const Controls& controls() const { return controls_; }
    [[nodiscard]] const TickClock& clock() const { return clock_; }
    [[nodiscard]] const Panes& panes() const { return panes_; }
    [[nodiscard]] const Host& host() const { return host_; }
    [[nodiscard]] const Profile& profile() const { return profile_; }
    [[nodiscard]] const OpenMap& map() const { return map_; }
    [[nodiscard]] const Playthrough& game() const { return game_; }
    [[nodiscard]] const Recorder& recorder() const { return recorder_; }
    [[nodiscard]] const Racing& racing() const { return racing_; }
    [[nodiscard]] const RouteFinder& route_finder() const { return route_finder_; }
    [[nodiscard]] const ReachSurvey& reach_survey() const { return reach_survey_; }
    [[nodiscard]] const Coaching& coaching() const { return coaching_; }
    [[nodiscard]] const School& school() const { return school_; }
    [[nodiscard]] const Ruler& ruler() const { return ruler_; }
    [[nodiscard]] const ReplayCamera& camera() const { return camera_; }
    [[nodiscard]] const Spots& spots() const { return spots_; }

    /// That the solver is allowed.
    [[nodiscard]] Skill skill() const {
        return static_cast<Skill>(config().preferences.solver_skill);
    }

    /// Null while the player plays.
    [[nodiscard]] const Replay* replay() const { return replay_.get(); }

    /// The one in force: the replay's, during one.
    [[nodiscard]] const Tuning& tuning() const {
        return replay_ ? replay_->now().tuning() : tuner_.playing();
    }

    /// Whether the clock shows a finished lap that nothing disqualifies.
    [[nodiscard]] bool shows_fair_lap() const;

    /// The last seconds up to now, of the play or the replay.
    [[nodiscard]] std::span<const Sample> recent(double seconds) const;

    void press(std::string_view key);
    void release(std::string_view key) { controls_.release(key); }

    /// Runs a line as the console does, or one statement. A bad one becomes a notice.
    void execute(std::string_view line);
    void run(const Words& statement);

    void quit() { wants_quit_ = true; }
    [[nodiscard]] bool wants_quit() const { return wants_quit_; }

    /// Saves the settings, best times and marks that are not saved yet, as a frame does now and
    /// then.
    void save_config();

    /// Plays the ticks that are due. Returns what happened in them and since the last frame.
    std::vector<GameEvents> advance(double seconds);

    /// Plays one tick, of the replay if there is one, whatever the clock says.
    GameEvents tick(const Input& input);
    void perform(Action action);
    void go_to_spawn(std::size_t index);
    void put_player_at(glm::vec3 origin);
    void save_spot(std::string name);
    void restore_spot(std::string_view name);
    void go_to_start_of(const Replay& run);

    /// For an archive of several maps, it offers their list.
    void open_map(const std::optional<std::filesystem::path>& file);

    void offer_maps(std::vector<std::filesystem::path> maps);

    /// The preset of the map's own game, for a while after it is opened; else empty.
    [[nodiscard]] std::string_view offered_preset() const;

    /// Adds the map to the recent ones.
    void remember_map();

    void start_recording(const std::filesystem::path& file);
    void stop_recording() { recorder_.stop(); }

    /// Watches a run on `map`, which may be the open one.
    void start_replay(Run run, OpenMap map);
    void seek(std::size_t tick);

    /// Plays on from where a replay is. If its cvars differ from the player's, they become set B.
    void take_over();

    /// Plays with someone else's tuning, as set B, or field of view. Neither is saved until the
    /// player changes it.
    void borrow(const std::optional<Tuning>& tuning, std::optional<float> fov);

    void race(Run run);
    void stop_racing();
    void toggle_twin() { racing_.toggle_twin(game_); }

private:
    GameEvents tick_live(const Input& input);
    void apply(Action action);
    void begin_lesson();
    void note(const GameEvents& events);
    void end_replay();
    void on_discontinuity(double raced);
    void change_map(OpenMap map);
    void note_new_map();
    void end_offer_if_left(bool was_placed);
    void enter(OpenMap map);
    void reload_map(double seconds);
    void rescale_map(double seconds);
    void search(double seconds);
    void save_when_due(double seconds);

    Profile profile_;
    Notices notices_;
    Tuner tuner_;
    Autosave autosave_;
    Controls controls_;
    TickClock clock_;
    Panes panes_;
    Host host_;
    bool wants_quit_ = false;
    double since_save_ = 0.0;
    double since_opening_ = 0.0;

    Debounce mesh_scale_{config().preferences.mesh_scale};
    OpenMap map_;
    Playthrough game_;
    Track track_;
    Spots spots_;
    std::unique_ptr<Replay> replay_;
    ReplayCamera camera_;  ///< At the eyes while there is no replay.
    Recorder recorder_{profile_, notices_};
    Racing racing_{profile_, notices_};
    RouteFinder route_finder_;
    ReachSurvey reach_survey_;
    Ruler ruler_;
    Coaching coaching_;
    School school_{profile_, coaching_, notices_};
    std::vector<GameEvents> frame_events_;
};

}  // namespace strafelab
