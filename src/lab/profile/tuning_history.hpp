#pragma once

#include "config/tuning.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace strafelab {

/// Set A or set B.
struct TuningSet {
    Tuning tuning;
    std::string own_preset{};  ///< As in `Config`.

    bool operator==(const TuningSet&) const = default;
};

/// All that undo puts back.
struct TuningState {
    /// Cvars that a sign has lent to one of the sets.
    struct Offer {
        Sign sign;
        bool is_for_b = false;
        Tuning before;
        Tuning after;
    };

    /// Set B came from a link, a run or a map, and the player has not changed it yet.
    struct Borrowed {
        Tuning tuning;
        TuningSet own_b;
    };

    TuningSet a;
    TuningSet b;
    bool plays_b = false;
    std::optional<Offer> offer{};
    std::optional<Borrowed> borrowed{};
    std::optional<float> fov_of_b{};  ///< From a link.

    [[nodiscard]] TuningSet& playing() { return plays_b ? b : a; }
    [[nodiscard]] const TuningSet& playing() const { return plays_b ? b : a; }
};

/// Cvars that the player has changed since the sign lent them stay as they are.
[[nodiscard]] TuningState without_offer(TuningState state);

/// Without anything that is lent or borrowed. This is what is saved.
[[nodiscard]] TuningState own_state(TuningState state);

/// The steps that undo and redo move through. There is always at least one.
class TuningHistory {
public:
    static constexpr std::size_t most_steps = 200;

    explicit TuningHistory(TuningState first) : steps_{std::move(first)} {}

    /// Reads what `json` gave. Throws `Error`, which names `source`.
    TuningHistory(std::string_view json, std::string_view source);

    /// The `own_state` of each step.
    [[nodiscard]] std::string json() const;

    [[nodiscard]] const TuningState& current() const { return steps_[current_]; }

    /// The step that undo or redo would go to; null if there is none.
    [[nodiscard]] const TuningState* previous() const;
    [[nodiscard]] const TuningState* next() const;

    /// If a cvar differs from the current step, adds a step in place of those that were undone.
    /// Otherwise it updates the current one.
    void record(const TuningState& state);

    // There must be a step to go to.
    void undo();
    void redo();

    /// Changes every step, and merges the neighbours that are then alike.
    void rewrite(const std::function<TuningState(TuningState)>& change);

    /// It grows whenever the history changes, or the place in it.
    [[nodiscard]] std::size_t revision() const { return revision_; }

private:
    std::deque<TuningState> steps_;
    std::size_t current_ = 0;
    std::size_t revision_ = 0;
};

}  // namespace strafelab
