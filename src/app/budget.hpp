#pragma once

#include "app/options.hpp"

#include <chrono>
#include <functional>

namespace strafelab {

/// Says when a search is over: at its time or its count of ticks, or at Ctrl-C. On a terminal it
/// keeps a line of progress.
class Budget {
public:
    Budget(const Options::Search& options, double usual_seconds);
    ~Budget();
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    /// Steps a search until then. `describe()` gives the text of the progress line.
    template <class Search, class Describe>
    void spend(
        Search& search, Describe describe,
        const std::function<bool()>& is_over = [] { return false; }) {
        do {
            search.step();
            ticks_ = search.ticks_played();
            if (is_progress_due()) {
                show(describe());
            }
        } while (!is_spent() && !is_over());
        show("");
    }

    [[nodiscard]] static bool was_cut_short();

    /// Whether the user has said how long to search.
    [[nodiscard]] bool is_given() const { return is_given_; }

    /// Such as "5.0 s and 31.2 million ticks".
    [[nodiscard]] std::string spent() const;

private:
    [[nodiscard]] double seconds() const;
    [[nodiscard]] bool is_spent() const;
    [[nodiscard]] bool is_progress_due() const;
    void show(const std::string& progress);

    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::optional<std::uint64_t> most_ticks_;
    double most_seconds_;
    std::uint64_t ticks_ = 0;
    bool is_given_;
    bool has_terminal_;
    double shown_at_ = 0.0;
    std::size_t shown_length_ = 0;
};

}  // namespace strafelab
