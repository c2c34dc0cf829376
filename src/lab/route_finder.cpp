#include "lab/route_finder.hpp"

#include "run/builder.hpp"
#include "run/playback.hpp"
#include "tools/solve/proof.hpp"

#include <fmt/format.h>

namespace strafelab {

void RouteFinder::send(const OpenMap& map, const Snapshot& from, const Tuning& tuning,
                       RouteGoal goal, Skill skill, std::size_t threads) {
    level_ = map.shared_level();
    patience_ = goal.is_finish ? 180.0 : 30.0;
    request_ = {skill, std::move(goal), RunBuilder{map.file(), *level_, from, tuning}.run()};
    request_->run.source = "the solver's route";
    const Problem problem{level_, tuning, Playback{request_->run, *level_}.state(), skill};
    search_ = std::make_unique<SlicedSearch<RouteSearch>>(problem, request_->goal, threads);
}

void RouteFinder::recall() {
    search_.reset();
    request_.reset();
}

bool RouteFinder::work(double frame_seconds, Notices& notices) {
    if (!search_ || !request_) {
        return false;
    }
    search_->work(frame_seconds);
    patience_ -= frame_seconds;
    if (const std::optional<float> seconds = search_->search().seconds()) {
        // A first route is far from the best, and a long one takes longer to better.
        patience_ = request_->seconds ? patience_ : std::min(1.0 + 0.25 * double{*seconds}, 20.0);
        request_->seconds = search_->search().lap_time().value_or(*seconds);
    }
    if (patience_ > 0.0) {
        return false;
    }
    if (!request_->seconds) {
        notices.tell(fmt::format("No route was found at '{}', which is no proof that there is none",
                                 name_of(request_->skill)));
        recall();
        return false;
    }
    std::ignore = route();
    return true;
}

const Run& RouteFinder::route() {
    if (!request_ || !request_->seconds) {
        throw Error(request_ ? "no route has been found yet"
                             : "there is no route; aim at a spot and use 'route'");
    }
    if (const auto ended = std::move(search_)) {
        request_->run = played_run(request_->run, ended->search().inputs(), *level_);
    }
    return request_->run;
}

}  // namespace strafelab
