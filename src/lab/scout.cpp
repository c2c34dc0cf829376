#include "lab/scout.hpp"

#include "run/playback.hpp"
#include "run/tape.hpp"
#include "solve/proof.hpp"

#include <fmt/core.h>

namespace strafelab {

void Scout::send(const OpenMap& map, const Moment& from, const Tuning& tuning, RouteGoal goal,
                 Skill skill, std::size_t threads) {
    level_ = map.shared_level();
    most_ticks_ = goal.is_finish ? 120'000'000 : 15'000'000;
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
    RouteSearch& search = search_->search();
    if (const std::optional<float> seconds = search.seconds()) {
        if (!errand_->seconds) {
            // A first route is far from the best, and a long one takes longer to better.
            most_ticks_ = search.ticks_played() + 1'000'000 +
                          static_cast<std::uint64_t>(150'000.0F * std::min(*seconds, 100.0F));
        }
        errand_->seconds = search.lap_time().value_or(*seconds);
    }
    if (search.ticks_played() < most_ticks_) {
        return false;
    }
    const auto ended = std::move(search_);
    if (!errand_->seconds) {
        notices.tell(fmt::format("No route was found at '{}', which is no proof that there is none",
                                 name_of(errand_->skill)));
        recall();
        return false;
    }
    errand_->run = played_run(errand_->run, search.inputs(), *level_);
    return true;
}

const Run& Scout::route() const {
    if (!errand_ || errand_->run.rows.empty()) {
        throw Error("no route has been found yet; aim at a spot and use 'route'");
    }
    return errand_->run;
}

}  // namespace strafelab
