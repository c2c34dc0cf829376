#include "lab/features/racing.hpp"

#include "base/text.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/best_times.hpp"
#include "lab/features/demos.hpp"
#include "lab/features/records.hpp"
#include "lab/features/route_finder.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace strafelab {
namespace {

void do_twin(Lab& lab, const Words& /*words*/) {
    lab.feature<Racing>().toggle_twin();
    lab.notices.tell(lab.feature<Racing>().has_twin()
                         ? fmt::format("A ghost now copies your keys and mouse, using set {}",
                                       lab.tuner.plays_b() ? "A" : "B")
                         : "The ghost is gone");
}

void do_times(Lab& lab, const Words& /*words*/) {
    const std::vector<BestTime> times = BestTimes{}.list(lab.profile, lab.tuner, lab.session.map());
    for (const BestTime& time : times) {
        lab.notices.reply(fmt::format("{}: {} with {}", time.map_name, clock_text(time.seconds),
                                      time.tuning_name));
    }
    if (times.empty()) {
        lab.notices.reply("No best times yet.");
    }
}

void do_ghost(Lab& lab, const Words& words) {
    const std::string file = argument_of(lab, words);
    if (file == "off") {
        lab.feature<Racing>().stop_racing();
    } else if (file_type_on_disk(file) == FileType::demo) {
        const Demo demo = read_demo(file);
        const auto part = std::ranges::find_if(demo.parts, [&lab](const DemoPart& one) {
            return is_map_of(one, lab.session.map().file());
        });
        if (part == demo.parts.end()) {
            throw Error(fmt::format("{} was recorded on {}. Open that to race it",
                                    one_line(std::filesystem::path{file}.filename().string()),
                                    demo.parts[0].map));
        }
        lab.feature<Demos>().race(demo, choose_part(demo, {part->level}));
    } else {
        Run run = read_run(file);
        if (!is_same_map(run.map, run.map_hash, lab.session.map().level())) {
            throw Error(fmt::format("{} was recorded on {}. Open that to race it",
                                    one_line(std::filesystem::path{file}.filename().string()),
                                    map_name(run.map)));
        }
        if (!run.zones.empty() && lab.session.map().level().race.start == Race::Start::never) {
            lab.session.set_zones(run.zones);
        }
        lab.feature<Racing>().race({std::move(run), lab.session.map().shared_level()});
    }
    lab.feature<RouteFinder>().cancel();
}

}  // namespace

std::vector<ConsoleCommand> Racing::commands() {
    return {
        {"twin", "", "Start or stop a ghost that copies your input, using the other set of cvars.",
         do_twin},
        {"times", "", "List the best times.", do_times},
        {"ghost", "FILE", "Race a run or a demo; 'ghost off' ends it.", do_ghost},
    };
}

void Racing::race(Timeline ghost, double stretch) {
    if (ghost.length() == 0) {
        throw Error(one_line(ghost.source()) + ": has no rows to race");
    }
    lab.notices.complain(ghost.warnings());
    ghost_ = std::move(ghost);
    stretch_ = stretch;
    elapsed_ = lab.session.is_live() ? 0.0 : lab.session.timeline()->time();
}

void Racing::toggle_twin() {
    twin_ = twin_ ? std::nullopt : std::optional{Twin{lab.session.game()}};
}

void Racing::follow_live_lap(const GameEvents& events) {
    const Session& session = lab.session;
    const Course& course = session.game().state().course;
    if (session.clock.live_speed() < 1.0F && course.phase == Course::Phase::running) {
        records_.abandon_lap("play was slowed down");
    }
    if (events.course_finished) {
        const Records::Best* const best = records_.best_of_same_kind();
        last_lap_ = {lap_times(splits_, course.time), session.tuning(),
                     best != nullptr ? lap_times(best->lap.splits(), best->seconds) : LapTimes{}};
    } else if (last_lap_ &&
               (course.phase != Course::Phase::finished || last_lap_->tuning != session.tuning())) {
        last_lap_.reset();
    }
    records_.follow(session.map(), session.game(), events, session.tuning());
    if (events.course_finished && last_lap_) {
        last_lap_->counts = records_.why_not_counted().empty();
        last_lap_->used_launcher = records_.has_used_launcher();
    }
}

void Racing::on_tick(const GameEvents& events) {
    const Session& session = lab.session;
    const Playthrough& game = session.game();
    elapsed_ += session.tick_seconds();
    splits_.follow(game.state(), events);
    if (session.is_live()) {
        follow_live_lap(events);
    }
    if (twin_ && events.placed_facing) {
        twin_.emplace(game);
    } else if (twin_) {
        twin_->follow(game.last_input(), session.tick_seconds(), lab.tuner.other());
    }
}

void Racing::on_reset(const Reset& reset) {
    if (reset.cause != Reset::Cause::take_over) {
        elapsed_ = lab.session.is_live() ? 0.0 : lab.session.timeline()->time();
    }
    if (reset.cause == Reset::Cause::map_opened) {
        stop_racing();
    }
    if (reset.cause == Reset::Cause::action && reset.action == Action::restart_stage) {
        records_.add_action(reset.action, lab.session.tuning());
    } else {
        records_.abandon_lap("it went on from a saved spot or a replay");
        splits_ = {};
        last_lap_.reset();
    }
    if (twin_) {
        twin_.emplace(lab.session.game());
    }
}

bool Racing::shows_fair_lap() const {
    const Playthrough& game = lab.session.game();
    return game.state().course.phase == Course::Phase::finished &&
           (lab.session.is_live() ? records_.why_not_counted().empty() : !game.has_cheated());
}

std::span<const Sample> Racing::ghost_line() const {
    const Records::Best* const best = records_.best();
    if (ghost_) {
        return ghost_->track().samples();
    }
    return best != nullptr && lab.session.game().state().course.phase != Course::Phase::idle
               ? best->lap.track().samples()
               : std::span<const Sample>{};
}

std::optional<Split> Racing::fresh_split() const {
    constexpr double shown_for = 3.0;
    const Course& course = lab.session.game().state().course;
    const std::span<const double> times = splits_.times();
    if (course.phase != Course::Phase::running || times.empty() || std::isnan(times.back()) ||
        course.time > times.back() + shown_for) {
        return std::nullopt;
    }
    const std::size_t last = times.size() - 1;
    Split split{times[last], splits_.speeds()[last]};
    const Records::Best* const best = records_.best();
    if (best != nullptr && records_.why_not_counted().empty()) {
        const Splits& theirs = best->lap.splits();
        if (last < theirs.times().size() && !std::isnan(theirs.times()[last])) {
            split.gap = split.time - theirs.times()[last];
            split.speed_gap = split.speed - theirs.speeds()[last];
        }
    }
    return split;
}

std::vector<GhostPose> Racing::poses(double behind, bool with_best) const {
    const Course& course = lab.session.game().state().course;
    const bool is_running = course.phase == Course::Phase::running;
    std::vector<GhostPose> all;
    if (ghost_) {
        const std::optional<double> began = ghost_->lap_began();
        double time = (elapsed_ - behind) / stretch_;
        if (began && (is_running || course.phase == Course::Phase::ready)) {
            time = is_running ? *began + (course.time - behind) / stretch_ : *began;
        }
        all.push_back({GhostPose::Kind::race, ghost_->track().at(time)});
    }
    if (const Records::Best* best = records_.best(); with_best && best != nullptr && is_running) {
        all.push_back({GhostPose::Kind::best, best->lap.track().at(course.time - behind)});
    }
    if (const std::optional<Sample> pose = twin_ ? twin_->pose(behind) : std::nullopt) {
        all.push_back({GhostPose::Kind::twin, *pose});
    }
    return all;
}

float ghost_opacity(float height, float distance, float fov) {
    constexpr float unseen_share = 0.6F;
    constexpr float whole_share = 0.3F;
    const float view_height = 1.5F * std::tan(glm::radians(fov) / 2.0F) * std::max(distance, 1.0F);
    return std::clamp((unseen_share - height / view_height) / (unseen_share - whole_share), 0.0F,
                      1.0F);
}

}  // namespace strafelab
