#pragma once

// The lab is the whole game but for its window. Its parts each use only those before them:
//
//   profile/   the player's settings and saved files
//   session/   live play or a timeline, on one map
//   lab.hpp    one of each of those, and the features
//   console/   runs typed lines, bound keys and links on a `Lab`
//   features/  recording, racing, the school and so on; features.cpp lists them
//
// The UI draws from a `const Lab&`, and changes things mostly through console commands.

#include "lab/profile/autosave.hpp"
#include "lab/session/session.hpp"

#include <cassert>
#include <functional>
#include <memory>
#include <string_view>

namespace strafelab {

/// What the program around the lab does for it.
struct Host {
    std::string page = "strafelab.html";  ///< The address that links begin with.
    std::function<void(const std::string&)> copy = [](const std::string&) {};
    std::size_t threads = 0;  ///< For searching; 0 is one for each core.

    // Set on the web, where the player's files have no paths.
    std::function<void()> pick_files;
    std::function<void(const std::string& name, std::string_view bytes)> download;
};

/// Which windows lie over the game.
struct Panes {
    bool panel_open = false;
    bool console_open = false;
    bool menu_open = false;
    std::vector<std::filesystem::path> map_list;  ///< To choose from; empty while it is closed.
    std::string pasted{};  ///< Lines that were pasted into the console, and wait for Enter.
};

class Lab;

struct ConsoleCommand {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    void (*run)(Lab&, const Words&);  ///< Throws `Error`. Null for those that any config may use.
};

/// One thing that the lab does with its session, such as recording it. A feature overrides the
/// calls that it needs, and may have a `commands()` of its own for the console.
class Feature : public SessionListener {
public:
    explicit Feature(Lab& its_lab) : lab(its_lab) {}

    [[nodiscard]] static std::vector<ConsoleCommand> commands() { return {}; }

    /// After each frame's ticks. An `Error` becomes a notice.
    virtual void on_frame(double /*seconds*/) {}

    /// The player has asked for the next spawn point. Returns true if it has taken them to
    /// something else instead, such as the next course.
    virtual bool go_to_next() { return false; }

    /// Writes what is not saved yet. It is called every few seconds, and on quitting. Throws
    /// `Error`.
    virtual void save() {}

protected:
    Lab& lab;
};

/// What a lab is made with; see `all_features`.
struct FeatureList {
    std::vector<std::unique_ptr<Feature> (*)(Lab&)> factories;
    std::vector<ConsoleCommand> commands;
};

/// Whatever reads or writes a file throws `Error`.
class Lab {
public:
    /// `stored` is what the profile held, and `launched` is that with the command line applied. The
    /// list must outlive the lab.
    Lab(Profile its_profile, const Config& stored, Config launched, OpenMap map, Notices so_far,
        const FeatureList& list);
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;

    [[nodiscard]] Config& config() { return tuner.config(); }
    [[nodiscard]] const Config& config() const { return tuner.config(); }

    template <class Kind>
    [[nodiscard]] Kind& feature() {
        return find_feature<Kind>();
    }
    template <class Kind>
    [[nodiscard]] const Kind& feature() const {
        return find_feature<Kind>();
    }

    /// Runs one frame. Returns the events since the last.
    std::vector<GameEvents> advance(double seconds);

    /// Saves the settings, and whatever the features have not saved yet.
    void save();

    /// To the next course, lesson or spawn point.
    void go_to_next();

    /// For an archive of several maps, it offers their list.
    void open_map(const std::optional<std::filesystem::path>& file);
    void offer_maps(std::vector<std::filesystem::path> maps);

    /// Adds the open map to the recent ones.
    void remember_map();

    /// Watches a run on `map`, which may be the open one.
    void watch(Run run, OpenMap map);
    void watch(Timeline timeline, OpenMap map);

    /// `Tuner::borrow`, in live play.
    void borrow(const Tuning& tuning, std::optional<float> fov = std::nullopt);

    const Profile profile;
    Notices notices;
    Tuner tuner;
    Session session;
    Panes panes;
    Host host;
    const std::span<const ConsoleCommand> commands;
    bool wants_quit = false;

private:
    template <class Kind>
    [[nodiscard]] Kind& find_feature() const {
        auto found = features_.begin();
        for (; dynamic_cast<Kind*>(found->get()) == nullptr; ++found) {
            assert(found + 1 != features_.end() && "the feature is missing from features.cpp");
        }
        return static_cast<Kind&>(**found);
    }

    void rescale_map(double seconds);

    Autosave autosave_;
    std::vector<std::unique_ptr<Feature>> features_;
    double since_save_ = 0.0;
    float mesh_scale_;
    std::optional<double> since_mesh_scale_changed_;
};

}  // namespace strafelab
