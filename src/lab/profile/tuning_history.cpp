#include "lab/profile/tuning_history.hpp"

#include "base/text.hpp"
#include "config/link.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cassert>
#include <utility>

namespace strafelab {
namespace {

constexpr int history_version = 1;

bool has_same_cvars(const TuningState& one, const TuningState& other) {
    return one.a.tuning == other.a.tuning && one.b.tuning == other.b.tuning;
}

/// A tuning is stored as the link that gives it.
nlohmann::json stored_set(const TuningSet& set) {
    return {{"link", link_text({.tuning = set.tuning})}, {"own_preset", set.own_preset}};
}

TuningSet set_from(const nlohmann::json& stored) {
    std::vector<std::string> problems;
    const Link link = read_link(stored.at("link").get<std::string>(), problems);
    if (!link.tuning || !problems.empty()) {
        throw Error(problems.empty() ? "a step has no tuning" : problems.front());
    }
    return {*link.tuning, stored.at("own_preset").get<std::string>()};
}

}  // namespace

TuningState without_offer(TuningState state) {
    std::optional<TuningState::Offer> offer = std::exchange(state.offer, std::nullopt);
    if (!offer) {
        return state;
    }
    Tuning& tuning = (offer->is_for_b ? state.b : state.a).tuning;
    if (offer->after.preset != tuning.preset) {
        return state;
    }
    const Cvars now = cvars_of(tuning);
    const Cvars before = cvars_of(offer->before);
    const Cvars after = cvars_of(offer->after);
    for (std::size_t row = 0; row < now.size(); ++row) {
        if (now[row].get() == after[row].get()) {
            now[row].set(before[row].get());
        }
    }
    return state;
}

TuningState own_state(TuningState state) {
    TuningState own = without_offer(std::move(state));
    if (own.borrowed) {
        return {own.a, own.borrowed->own_b};
    }
    return {own.a, own.b, own.plays_b};
}

TuningHistory::TuningHistory(std::string_view json, std::string_view source) {
    try {
        const nlohmann::json stored = nlohmann::json::parse(json);
        if (stored.at("version") != history_version) {
            throw Error("it is of a later version");
        }
        if (stored.at("steps").size() > most_steps) {
            throw Error(fmt::format("it has more than {} steps", most_steps));
        }
        for (const nlohmann::json& step : stored.at("steps")) {
            steps_.push_back(
                {set_from(step.at("a")), set_from(step.at("b")), step.at("plays_b").get<bool>()});
        }
        current_ = stored.at("current").get<std::size_t>();
        if (current_ >= steps_.size()) {
            throw Error("the current step is not among its steps");
        }
    } catch (const std::exception& error) {
        throw Error(located(source, 0, std::string{"cannot be read: "} + error.what()));
    }
}

std::string TuningHistory::json() const {
    TuningHistory own = *this;
    own.rewrite(own_state);
    nlohmann::json stored{{"version", history_version}, {"current", own.current_}};
    for (const TuningState& step : own.steps_) {
        stored["steps"].push_back(
            {{"a", stored_set(step.a)}, {"b", stored_set(step.b)}, {"plays_b", step.plays_b}});
    }
    return stored.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

const TuningState* TuningHistory::previous() const {
    return current_ > 0 ? &steps_[current_ - 1] : nullptr;
}

const TuningState* TuningHistory::next() const {
    return current_ + 1 < steps_.size() ? &steps_[current_ + 1] : nullptr;
}

void TuningHistory::record(const TuningState& state) {
    TuningState& last = steps_[current_];
    if (has_same_cvars(last, state)) {
        const bool is_same = last.a == state.a && last.b == state.b &&
                             last.plays_b == state.plays_b && last.fov_of_b == state.fov_of_b &&
                             last.offer.has_value() == state.offer.has_value();
        revision_ += is_same ? 0 : 1;
        last = state;
        return;
    }
    steps_.resize(current_ + 1);
    steps_.push_back(state);
    if (steps_.size() > most_steps) {
        steps_.pop_front();
    }
    current_ = steps_.size() - 1;
    ++revision_;
}

void TuningHistory::undo() {
    assert(previous() != nullptr);
    --current_;
    ++revision_;
}

void TuningHistory::redo() {
    assert(next() != nullptr);
    ++current_;
    ++revision_;
}

void TuningHistory::rewrite(const std::function<TuningState(TuningState)>& change) {
    const std::deque<TuningState> old_steps = std::exchange(steps_, {});
    const std::size_t old_current = current_;
    for (std::size_t index = 0; index < old_steps.size(); ++index) {
        TuningState step = change(old_steps[index]);
        if (steps_.empty() || !has_same_cvars(steps_.back(), step)) {
            steps_.push_back(std::move(step));
        } else if (index == old_current) {
            steps_.back() = std::move(step);
        }
        current_ = index == old_current ? steps_.size() - 1 : current_;
    }
    ++revision_;
}

}  // namespace strafelab
