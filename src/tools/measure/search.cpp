#include "tools/measure/search.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

/// How far a figure is from its goal: the relative error when near, and growing more slowly when
/// far.
double error_of(std::optional<float> reached, float goal) {
    constexpr double never = 20.0;
    constexpr double nearly_zero = 1e-3;
    return reached ? std::log((double{*reached} + nearly_zero) / (double{goal} + nearly_zero))
                   : never;
}

/// Cvars are searched on a scale that is logarithmic, except near zero.
class Search {
public:
    Search(const Tuning& start, std::span<const Goal> goals, const std::vector<std::string>& names)
        : tuning_(start), goals_(goals) {
        const Cvars table = cvars_of(tuning_);
        for (const std::string& name : names) {
            const Cvar& cvar = require_cvar(table, trimmed(name));
            if (cvar.is_whole()) {
                throw Error(
                    fmt::format("{} cannot be varied: it takes only whole values", cvar.name));
            }
            if (find_cvar(varied_, cvar.name) == nullptr) {
                varied_.push_back(cvar);
                original_.push_back(cvar.get());
                start_.push_back(std::asinh(double{cvar.get()} / knee_of(cvar)));
            }
        }
    }

    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    Found run() {
        // A slight pull toward the start keeps cvars that hardly matter where they were.
        const auto cost = [this](const Point& point) {
            go_to(point);
            double pull = 0.0;
            for (std::size_t i = 0; i < point.size(); ++i) {
                pull += 1e-7 * (point[i] - start_[i]) * (point[i] - start_[i]);
            }
            return misfit() + pull;
        };
        // Figures move in steps, and a simplex can stall on one; another size gets it going again.
        Point best = start_;
        for (const double size : {0.3, -1.0, 0.05, 3.0, -0.2, 1.0, -3.0, 0.01}) {
            const Point found = minimise(cost, best, size);
            const double before = cost(best);
            best = cost(found) < before ? found : best;
            go_to(best);
            if (outcome().met) {
                break;
            }
        }
        prefer_round_values();
        return outcome();
    }

private:
    static double knee_of(const Cvar& cvar) {
        return double{cvar.slider.max - cvar.slider.min} / 100.0;
    }

    void go_to(const Point& point) {
        for (std::size_t i = 0; i < varied_.size(); ++i) {
            varied_[i].set(static_cast<float>(knee_of(varied_[i]) *
                                              std::sinh(std::clamp(point[i], -30.0, 30.0))));
        }
    }

    [[nodiscard]] Found outcome() const {
        Measurer measurer{tuning_.settings};
        Found fit{tuning_, {}, true};
        for (const Goal& goal : goals_) {
            const std::optional<float> reached =
                fit.reached.emplace_back(measurer.measure(goal.figure));
            fit.met = fit.met && is_near(reached, goal.value);
        }
        return fit;
    }

    [[nodiscard]] double misfit() const {
        const Found fit = outcome();
        double sum = 0.0;
        for (std::size_t i = 0; i < goals_.size(); ++i) {
            sum += std::pow(error_of(fit.reached[i], goals_[i].value), 2.0);
        }
        return sum;
    }

    /// Replaces each result with the cvar's original value, or a rounder number, if that fits about
    /// as well.
    void prefer_round_values() {
        const double good_enough = misfit() * 1.001 + 1e-6;
        const bool met = outcome().met;
        for (std::size_t i = 0; i < varied_.size(); ++i) {
            const float exact = varied_[i].get();
            const auto rounded = [exact](int digits) {
                return parse_number<float>(fmt::format("{:.{}g}", exact, digits)).value_or(exact);
            };
            for (const float value :
                 {original_[i], rounded(2), rounded(3), rounded(4), rounded(5), exact}) {
                varied_[i].set(value);
                if (misfit() <= good_enough && (!met || outcome().met)) {
                    break;
                }
            }
        }
    }

    Tuning tuning_;
    std::span<const Goal> goals_;
    Cvars varied_;  ///< Bound to `tuning_`.
    std::vector<float> original_;
    Point start_;
};

}  // namespace

bool is_near(std::optional<float> figure, float value) {
    return figure && double{std::abs(*figure - value)} <= 0.01 * double{value};
}

Found search_cvars(const Tuning& start, std::span<const Goal> goals,
                   const std::vector<std::string>& names) {
    return Search{start, goals, names}.run();
}

}  // namespace strafelab
