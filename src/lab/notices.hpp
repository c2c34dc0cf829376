#pragma once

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

    void age_by(double seconds) {
        for (Notice& notice : all_) {
            notice.age += seconds;
        }
    }

    [[nodiscard]] const std::deque<Notice>& all() const { return all_; }

private:
    void add(Notice notice) {
        constexpr std::size_t most_kept = 500;
        all_.push_back(std::move(notice));
        if (all_.size() > most_kept) {
            all_.pop_front();
        }
    }

    std::deque<Notice> all_;
};

}  // namespace strafelab
