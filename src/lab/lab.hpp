#pragma once

#include "lab/clock.hpp"
#include "lab/controls.hpp"
#include "lab/session.hpp"

#include <functional>
#include <string_view>

namespace strafelab {

/// The whole program but for its window: keys and commands go in, and frames of time pass.
struct Lab {
    /// `stored` is what `user_profile` held, and `launched` is that with the command line applied.
    Lab(Profile user_profile, Config stored, Config launched, Stage stage, Notices so_far);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;

    void press(std::string_view key);
    void release(std::string_view key) { controls.release(key); }

    /// Runs a line as the console does. A bad one becomes a notice.
    void execute(std::string_view line);

    /// Runs something that may throw `Error`, which then becomes a notice.
    void attempt(const std::function<void()>& action);

    /// Plays the ticks that are due. Returns what happened in them and since the last frame.
    std::vector<Happenings> advance(double seconds);

    /// How far the picture is between the last two ticks.
    [[nodiscard]] float blend() const;

    /// Pitch and yaw for this frame: the newest input, or between two ticks of a replay.
    [[nodiscard]] glm::vec2 frame_angles() const;

    /// The camera at those angles, between the last two ticks.
    [[nodiscard]] Camera frame_camera() const;

    void perform(Action action);
    void swap_sets();

    /// Plays on from where a replay is. If its cvars differ from the player's, they become set B.
    void take_over();
    void open_map(const std::optional<std::filesystem::path>& map);

    /// Tells of the map's warnings, and of the entities that are not run.
    void introduce_map();

    /// Adds the map to the recent ones.
    void remember_map();

    /// Paused, or at the end of a replay.
    [[nodiscard]] bool is_still() const;

    /// The nearest sign within reach that offers settings; null if there is none.
    [[nodiscard]] const Sign* sign_at_hand() const;

    /// The name of the preset that it equals, or such as "quake, 2 changes".
    [[nodiscard]] std::string title_of(const Tuning& tuning) const;

    /// Saves the settings if they have changed. Throws `Error`.
    void save_config();

    Profile profile;
    Notices notices;
    Config config;
    Tuning other;       ///< The set of cvars that is not in use.
    bool is_b = false;  ///< Whether the one in use is B.
    Session session;
    Controls controls;
    std::map<std::string, Tuning> own_presets = profile.presets();

    bool paused = false;
    float replay_speed = 1.0F;
    bool panel_open = false;
    bool console_open = false;
    bool wants_quit = false;

    /// The tuning before and after the offer last taken, so that the same key can undo it.
    std::optional<std::pair<Tuning, Tuning>> taken_offer;

private:
    void note(const Happenings& happenings);

    Config stored_;
    Config launched_;
    Config saved_;
    Tuning saved_b_;
    bool warned_unsaved_ = false;
    double since_save_ = 0.0;
    TickClock clock_;
    std::vector<Happenings> happened_;
};

}  // namespace strafelab
