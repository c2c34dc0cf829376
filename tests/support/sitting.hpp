#pragma once

#include "base/text.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/features.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"

#include <algorithm>
#include <cmath>

namespace strafelab::test {

/// The game without its window, with a config folder of its own.
struct Sitting {
    explicit Sitting(const std::string& map = world_text() + start_text()) {
        folder.write("a.map", map);
        restart();
    }

    /// Closes the game and starts it again, with these on the command line.
    void restart(const std::vector<std::string>& assignments = {}) {
        if (lab) {
            lab->save();
        }
        Profile profile{folder / "profile", is_lab_command};
        Notices notices;
        const Config stored = profile.load_config(notices);
        Config launched = stored;
        apply_files_and_assignments(launched, {.assignments = assignments});
        lab.emplace(profile, stored, launched, OpenMap{folder / "a.map"}, notices, all_features());
    }

    /// The game again, with the same map and config folder.
    [[nodiscard]] Lab second_window() const {
        const Profile profile{folder / "profile", is_lab_command};
        Notices notices;
        const Config stored = profile.load_config(notices);
        return {profile, stored, stored, OpenMap{folder / "a.map"}, notices, all_features()};
    }

    /// Plays frames of 1/64 second, and returns the number of jumps in them.
    int wait(double seconds) {
        int jumps = 0;
        for (long left = std::lround(seconds * 64.0); left > 0; --left) {
            for (const GameEvents& events : lab->advance(1.0 / 64.0)) {
                jumps += events.moves.jumped ? 1 : 0;
            }
        }
        return jumps;
    }

    /// Runs a console command on a file in the folder.
    void use_file(const std::string& command, const std::string& name) {
        execute(*lab, command + " \"" + (folder / name).string() + "\"");
    }

    void drop(const std::vector<std::filesystem::path>& files) {
        lab->feature<Drops>().open(files);
    }

    [[nodiscard]] const Player& player() const { return lab->session.game().player(); }
    [[nodiscard]] Settings& settings() { return lab->config().tuning.settings; }
    [[nodiscard]] std::string last_notice() const {
        return lab->notices.all().empty() ? "" : lab->notices.all().back().text;
    }
    [[nodiscard]] std::ptrdiff_t notices_saying(std::string_view words) const {
        return std::ranges::count_if(lab->notices.all(), [words](const Notice& notice) {
            return contains(notice.text, words);
        });
    }

    TempFolder folder;
    std::optional<Lab> lab;
};

}  // namespace strafelab::test
