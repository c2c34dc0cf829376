#pragma once

#include <algorithm>
#include <deque>
#include <exception>
#include <functional>
#include <string>
#include <vector>

namespace strafelab {

struct Notice {
    enum class Kind {
        reply,  ///< For the console only.
        news,
        problem,
    };

    Kind kind = Kind::news;
    std::string text;
    double age = 0.0;  ///< Seconds.
};

/// What the game has to tell the player. The console shows all of it, and the HUD what is new.
class Notices {
public:
    void reply(std::string text) { add({Notice::Kind::reply, std::move(text)}); }
    void tell(std::string text) { add({Notice::Kind::news, std::move(text)}); }
    void complain(std::string text) { add({Notice::Kind::problem, std::move(text)}); }

    void complain(const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            complain(text);
        }
    }

    /// Runs something that may throw `Error`, which then becomes a complaint.
    void attempt(const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& error) {
            complain(error.what());
        }
    }

    /// As `attempt`, but a repeated error is reported only once. Returns whether it worked.
    bool attempt_quietly(const std::function<void()>& action) {
        try {
            action();
            return true;
        } catch (const std::exception& error) {
            complain_once(error.what());
            return false;
        }
    }

    /// For a problem that comes up on every tick.
    void complain_once(std::string text) {
        constexpr double quiet_for = 30.0;
        text = shown(std::move(text));
        if (std::none_of(all_.begin(), all_.end(), [&text](const Notice& notice) {
                return notice.age < quiet_for && notice.text == text;
            })) {
            complain(std::move(text));
        }
    }

    /// A map's message, for the middle of the screen. It replaces the last one, and goes to the
    /// console too unless it is a repeat.
    void announce(std::string text) {
        constexpr std::size_t longest = 1000;
        text.resize(std::min(text.size(), longest));
        if (announcement_.text != text) {
            reply(text);
        }
        announcement_ = {Notice::Kind::news, std::move(text)};
    }
    void clear_announcement() { announcement_ = {}; }
    [[nodiscard]] const Notice& announcement() const { return announcement_; }

    /// The web page keeps the player's files in folders of its own, which they never see. From now
    /// on notices leave out this one's name.
    void hide_folder(std::string folder) { hidden_folders_.push_back(std::move(folder) + "/"); }

    /// A text that may have paths in it, as the player should see it.
    [[nodiscard]] std::string shown(std::string text) const {
        for (const std::string& folder : hidden_folders_) {
            for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos;) {
                text.erase(at, folder.size());
            }
        }
        return text;
    }

    /// Stops notices from ageing, as while the web page's title covers them.
    void hold(bool held) { held_ = held; }

    void age_by(double seconds) {
        if (held_) {
            return;
        }
        announcement_.age += seconds;
        for (Notice& notice : all_) {
            notice.age += seconds;
        }
    }

    [[nodiscard]] const std::deque<Notice>& all() const { return all_; }

private:
    void add(Notice notice) {
        constexpr std::size_t most_kept = 500;
        notice.text = shown(std::move(notice.text));
        all_.push_back(std::move(notice));
        if (all_.size() > most_kept) {
            all_.pop_front();
        }
    }

    std::deque<Notice> all_;
    std::vector<std::string> hidden_folders_;
    Notice announcement_;
    bool held_ = false;
};

}  // namespace strafelab
