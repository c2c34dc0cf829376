#include "lab/scout.hpp"

#include "run/playback.hpp"
#include "run/tape.hpp"
#include "solve/proof.hpp"

#include <fmt/format.h>

namespace strafelab {

void Scout::send(const OpenMap& map, const Moment& from, const Tuning& tuning, RouteGoal goal,
                 Skill skill, std::size_t threads) {
    level_ = map.shared_level();
    patience_ = goal.is_finish ? 180.0 : 30.0;
    errand_ = {skill, std::move(goal), Tape{map.file(), *level_, from, tuning}.run()};
    errand_->run.source = "the solver's route";
    const Problem problem{level_, tuning, Playback{errand_->run, *level_}.state(), skill};
    search_ = std::make_unique<SlicedSearch<RouteSearch>>(problem, errand_->goal, threads);
}

void Scout::recall() {
    search_.reset();
    errand_.reset();
}

bool Scout::work(double frame_seconds, Notices& notices) {
    if (!search_ || !errand_) {
        return false;
    }
    search_->work(frame_seconds);
    patience_ -= frame_seconds;
    if (const std::optional<float> seconds = search_->search().seconds()) {
        // A first route is far from the best, and a long one takes longer to better.
        patience_ = errand_->seconds ? patience_ : std::min(1.0 + 0.25 * double{*seconds}, 20.0);
        errand_->seconds = search_->search().lap_time().value_or(*seconds);
    }
    if (patience_ > 0.0) {
        return false;
    }
    if (!errand_->seconds) {
        notices.tell(fmt::format("No route was found at '{}', which is no proof that there is none",
                                 name_of(errand_->skill)));
        recall();
        return false;
    }
    std::ignore = route();
    return true;
}

const Run& Scout::route() {
    if (!errand_ || !errand_->seconds) {
        throw Error(errand_ ? "no route has been found yet"
                            : "there is no route; aim at a spot and use 'route'");
    }
    if (const auto ended = std::move(search_)) {
        errand_->run = played_run(errand_->run, ended->search().inputs(), *level_);
    }
    return errand_->run;
}

}  // namespace strafelab
