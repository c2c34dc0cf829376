#include "solve/explorer.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {

void add_boost(Stroke& stroke, const Pilot& pilot, Chance& chance) {
    stroke.shot = Stroke::Shot::for_boost;
    const bool faces_back = chance.odds(0.6F);
    stroke.look_aside =
        faces_back ? chance.one_of({-1.0F, 1.0F}) * chance.between(120.0F, 180.0F) : 0.0F;
    stroke.pitch = faces_back ? chance.between(35.0F, 87.0F) : chance.between(70.0F, 87.0F);
    stroke.jumps = chance.odds(0.85F) ? Stroke::Jumps::on_landing : Stroke::Jumps::none;
    stroke.ticks = static_cast<std::uint16_t>(pilot.ticks_in(chance.between(0.3F, 0.7F)));
}

/// One job: random strokes for about a second, and on to the landing.
class Explorer::Outing {
public:
    Outing(const Explorer& explorer, Pilot& pilot, std::uint64_t seed, Finds& finds)
        : explorer_(explorer), expedition_(explorer.expedition_), pilot_(pilot), chance_(seed),
          finds_(finds), tracker_(expedition_.level, expedition_.atlas, pilot, finds.sightings) {}

    void go() {
        const int least = pilot_.ticks() + pilot_.ticks_in(chance_.between(0.5F, 1.5F));
        const int most = least + pilot_.ticks_in(4.0F);
        const auto is_over = [&] {
            const bool is_settled = pilot_.is_held_up() && pilot_.state().rockets.empty();
            return pilot_.ticks() >= (is_settled ? least : most);
        };
        // A long jump has to be flown well to its end, which random strokes seldom do.
        const bool is_steady = chance_.odds(0.5F);
        Stroke stroke;
        for (bool is_first = true; !is_over(); is_first = false) {
            if (is_first || !is_steady || pilot_.is_held_up() ||
                stroke.shot != Stroke::Shot::none) {
                stroke = next_stroke(is_first);
            }
            pilot_.begin(stroke);
            for (int tick = 0;
                 tick < stroke.ticks && (stroke.manner == Stroke::Manner::coast || !is_over());
                 ++tick) {
                if (!pilot_.tick() || !look()) {
                    return;
                }
            }
        }
    }

private:
    using Shelf = Shelves::Shelf;

    [[nodiscard]] Skill skill() const { return expedition_.problem.skill; }
    [[nodiscard]] glm::vec3 origin() const { return pilot_.player().origin; }

    /// Something near that is worth going to.
    std::optional<glm::vec3> lure() {
        constexpr int most_tries = 24;
        const RouteGoal& goal = expedition_.lookout.goal();
        const std::vector<MachineId>& causes = expedition_.deeds.causes;
        const std::size_t count = goal.marks.size() + causes.size();
        std::optional<glm::vec3> nearest =
            goal.is_finish ? next_course_mark(expedition_.level, pilot_.state().course)
                           : std::nullopt;
        float least = nearest ? glm::distance(*nearest, origin()) : chance_.between(100.0F, 900.0F);
        for (std::size_t tries = std::min<std::size_t>(count, most_tries); tries > 0; --tries) {
            const std::size_t index = chance_.below(count);
            const bool is_mark = index < goal.marks.size();
            const MachineId cause = is_mark ? no_machine : causes[index - goal.marks.size()];
            if (is_mark
                    ? explorer_.purpose_ == Purpose::survey && explorer_.arrivals_[index].quickest
                    : expedition_.deeds.is_set_off(cause, pilot_.state())) {
                continue;
            }
            const glm::vec3 point = is_mark ? aim_for(goal.marks[index])
                                            : expedition_.deeds.middle_of(cause, pilot_.state());
            if (glm::distance(point, origin()) < least) {
                least = glm::distance(point, origin());
                nearest = point;
            }
        }
        return nearest;
    }

    glm::vec3 next_aim(bool is_first) {
        if (const std::optional<glm::vec3> point = chance_.odds(0.2F) ? lure() : std::nullopt) {
            return *point;
        }
        const glm::vec3 velocity = pilot_.player().velocity;
        const bool goes_on = horizontal_length(velocity) > 0.5F * expedition_.technique.top_speed &&
                             chance_.odds(is_first ? 0.6F : 0.85F);
        const float course = yaw_of(velocity);
        const float heading = goes_on
                                  ? course + chance_.within(chance_.one_of({10.0F, 40.0F, 100.0F}))
                                  : chance_.within(180.0F);
        // Maps are built along the axes.
        const float yaw = chance_.odds(0.2F) ? 90.0F * std::round(heading / 90.0F) : heading;
        return origin() + 4096.0F * (yaw_axes(yaw).forward + chance_.within(1.5F) * upward);
    }

    bool aim_shot(Stroke& stroke) {
        const std::vector<MachineId>& targets = expedition_.deeds.targets;
        for (std::size_t tries = std::min<std::size_t>(targets.size(), 3); tries > 0; --tries) {
            const MachineId target = targets[chance_.below(targets.size())];
            const glm::vec3 middle = expedition_.deeds.middle_of(target, pilot_.state());
            if (!expedition_.deeds.is_set_off(target, pilot_.state()) &&
                glm::distance(middle, origin()) < 2000.0F && pilot_.has_shot_at(middle)) {
                stroke = {.aim = middle,
                          .ticks = static_cast<std::uint16_t>(pilot_.ticks_in(0.6F)),
                          .manner = Stroke::Manner::coast,
                          .shot = Stroke::Shot::at_aim};
                return true;
            }
        }
        return false;
    }

    Stroke next_stroke(bool is_first) {
        using Manner = Stroke::Manner;
        using Jumps = Stroke::Jumps;
        Stroke stroke;
        if (is_first && chance_.odds(0.1F) && aim_shot(stroke)) {
            return stroke;
        }
        stroke.aim = next_aim(is_first);
        stroke.slack = chance_.between(4.0F, 34.0F);
        stroke.manner = skill() >= Skill::strafe
                            ? chance_.one_of({Manner::run, Manner::strafe, Manner::strafe,
                                              Manner::strafe, Manner::side_key})
                            : Manner::run;
        stroke.jumps = chance_.one_of(
            {Jumps::none, Jumps::once, Jumps::on_landing, Jumps::at_edge, Jumps::at_edge});
        stroke.crouch = chance_.odds(pilot_.player().crouched ? 0.6F : 0.08F);
        const bool may_climb = expedition_.level.has_marks || expedition_.level.has_fields;
        stroke.pitch =
            may_climb && chance_.odds(0.3F) ? chance_.one_of({-50.0F, -50.0F, 60.0F}) : 0.0F;
        float seconds = chance_.between(0.1F, 0.6F);
        if (chance_.odds(is_near_mover_ ? 0.25F : 0.04F)) {
            stroke.manner = Manner::coast;
            stroke.jumps = is_near_mover_ ? Jumps::none : stroke.jumps;
            seconds *= is_near_mover_ ? 4.0F : 1.0F;
        }
        stroke.ticks = static_cast<std::uint16_t>(pilot_.ticks_in(seconds));
        if (skill() == Skill::rocket && pilot_.state().reload < 0.4F && chance_.odds(0.25F)) {
            add_boost(stroke, pilot_, chance_);
        }
        return stroke;
    }

    const NodePtr& node() {
        return node_ = node_ && node_->ticks == pilot_.ticks() ? node_ : pilot_.node();
    }

    float distance_to_goal() const {
        const RouteGoal& goal = expedition_.lookout.goal();
        if (goal.is_finish) {
            return glm::distance(
                origin(),
                next_course_mark(expedition_.level, pilot_.state().course).value_or(origin()));
        }
        float least = DistanceField::far;
        for (const Landmark& mark : explorer_.purpose_ == Purpose::route
                                        ? std::span{goal.marks}
                                        : std::span<const Landmark>{}) {
            least = std::min(least, glm::distance(origin(), aim_for(mark)));
        }
        return least;
    }

    void offer(Shelf shelf, std::uint64_t key, const Shelves::Rank& rank,
               const Situation& situation) {
        if (explorer_.shelves_.would_take(key, rank)) {
            finds_.entries.push_back(
                {key, shelf, rank, situation.wealth, distance_to_goal(), node()});
        }
    }

    void offer_here(bool is_at_place, bool is_worth_speed) {
        const Situation situation = expedition_.deeds.situation(pilot_.state());
        const int ticks = pilot_.ticks();
        const auto poverty = -std::int64_t{situation.wealth};
        const PlaceKey cell = cell_of(origin(), {64.0F, 64.0F, 48.0F});
        is_near_mover_ = situation.moment != 0;
        if (is_at_place) {
            // A survey wants to know what can be reached without buttons and keys.
            const int used =
                explorer_.purpose_ == Purpose::survey ? std::popcount(situation.used) : 0;
            const PlaceKey place = pilot_.foothold.place;
            offer(Shelf::earliest, Shelves::key_for(Shelf::earliest, place), {used, 0, ticks},
                  situation);
            if (situation.wealth > 0) {
                offer(Shelf::richest, Shelves::key_for(Shelf::richest, place), {poverty, 0, ticks},
                      situation);
            }
        }
        if (is_near_mover_ && pilot_.is_held_up()) {
            offer(Shelf::timely, Shelves::key_for(Shelf::timely, cell, situation.moment),
                  {poverty, static_cast<int>(situation.age * 4.0F), ticks}, situation);
        }
        const glm::vec3 velocity = pilot_.player().velocity;
        const float speed = horizontal_length(velocity);
        if (is_worth_speed &&
            (speed > 0.9F * expedition_.technique.top_speed || !pilot_.player().on_ground)) {
            const auto octant = static_cast<int>(yaw_of(velocity) / 45.0F + 8.5F) % 8;
            const int pace =
                static_cast<int>(speed / 48.0F) * 16 + octant * 2 + (velocity.z > 300.0F ? 1 : 0);
            // On a course, speed is of use only on the leg that it was had on.
            const std::uint32_t leg =
                expedition_.lookout.goal().is_finish ? Deeds::course_progress(pilot_.state()) : 0;
            offer(
                Shelf::fast,
                Shelves::key_for(Shelf::fast, cell, static_cast<std::uint64_t>(pace) << 16U | leg),
                {poverty, -static_cast<int>(speed / 12.0F), ticks}, situation);
        }
    }

    /// Returns false if the outing has no reason to go on.
    bool look() {
        const bool is_at_place = tracker_.follow();
        bool has_ended = false;
        expedition_.lookout.for_each_reached(pilot_.state(), [&](std::size_t mark) {
            has_ended = has_ended || explorer_.purpose_ == Purpose::route ||
                        expedition_.lookout.goal().marks[mark].kind == Landmark::Kind::exit;
            if (std::find(met_.begin(), met_.end(), mark) == met_.end()) {
                met_.push_back(mark);
                arrive(mark);
            }
        });
        if (has_ended) {
            finds_.last_place = pilot_.foothold.place;
            return false;
        }
        const bool is_due = pilot_.ticks() % pilot_.ticks_in(0.2F) == 0;
        const bool flies_long = pilot_.ticks() - pilot_.foothold.tick > pilot_.ticks_in(0.9F) &&
                                pilot_.player().velocity.z > -500.0F;
        if (is_at_place || (is_due && (flies_long || (pilot_.is_held_up() &&
                                                      !expedition_.deeds.movers.empty())))) {
            offer_here(is_at_place, is_at_place || flies_long);
        }
        return true;
    }

    void arrive(std::size_t mark) {
        const Arrivals& known = explorer_.arrivals_[mark];
        const std::uint64_t used = expedition_.deeds.situation(pilot_.state()).used;
        if (!known.quickest || pilot_.ticks() < known.quickest->ticks ||
            (known.plainest_used & ~used) != 0) {
            finds_.arrivals.push_back({mark, used, node()});
        }
    }

    const Explorer& explorer_;
    const Expedition& expedition_;
    Pilot& pilot_;
    Chance chance_;
    Finds& finds_;
    Tracker tracker_;
    NodePtr node_;
    std::vector<std::size_t> met_;
    bool is_near_mover_ = expedition_.deeds.situation(pilot_.state()).moment != 0;
};

Explorer::Explorer(Expedition& expedition, Purpose purpose)
    : expedition_(expedition), purpose_(purpose),
      arrivals_(expedition.lookout.size()), nearest_{.to_goal = DistanceField::far,
                                                     .node = expedition.start} {}

std::size_t Explorer::step(std::span<const PlaceKey> favoured) {
    const std::size_t jobs = expedition_.problem.jobs_in_step;
    Chance& chance = expedition_.chance;
    const bool has_route = purpose_ == Purpose::route && !last_places_.empty();
    const float units_per_tick =
        expedition_.technique.top_speed * tick_length(expedition_.problem.tuning.settings);
    std::vector<NodePtr> starts(jobs);
    for (NodePtr& start : starts) {
        if (!favoured.empty() && chance.odds(0.3F)) {
            start = shelves_.pick_at(favoured[chance.below(favoured.size())]);
        }
        if (has_route && chance.odds(0.5F)) {
            start = shelves_.pick_for_shortcut(chance, units_per_tick);
        }
        if (!start) {
            start = shelves_.empty() || chance.odds(0.005F)
                        ? expedition_.start
                        : shelves_.pick(chance, purpose_ == Purpose::route);
        }
    }
    const std::uint64_t seed = chance.next();
    std::vector<Finds> finds(jobs);
    expedition_.crew.run(jobs, [&](std::size_t job, std::size_t worker) {
        Pilot& pilot = *expedition_.pilots[worker];
        pilot.resume(*starts[job]);
        Outing{*this, pilot, Chance{seed + job}.next(), finds[job]}.go();
    });
    std::size_t news = 0;
    expedition_.crew.run(2, [&](std::size_t job, std::size_t /*worker*/) {
        for (Finds& found : finds) {
            if (job == 0) {
                news += keep(found);
            } else {
                expedition_.atlas.add(found.sightings);
            }
        }
    });
    return news;
}

std::size_t Explorer::keep(Finds& finds) {
    std::size_t news = 0;
    for (Shelves::Entry& entry : finds.entries) {
        const bool races = expedition_.lookout.goal().is_finish;
        if (std::pair{races ? nearest_.wealth : 0, entry.to_goal} <
            std::pair{races ? entry.wealth : 0, nearest_.to_goal}) {
            nearest_ = entry;
        }
        // The many fast states must leave room for places.
        const std::size_t room =
            expedition_.memory_share(entry.shelf < Shelves::Shelf::fast ? 4 : 3);
        news += shelves_.offer(std::move(entry), room) ? 1U : 0U;
    }
    if (finds.last_place != 0) {
        last_places_.insert(finds.last_place);
    }
    for (const Finds::Arrival& arrival : finds.arrivals) {
        Arrivals& known = arrivals_[arrival.mark];
        if (!known.quickest || arrival.node->ticks < known.quickest->ticks) {
            known.quickest = arrival.node;
        }
        if (!known.plainest || std::popcount(arrival.used) < std::popcount(known.plainest_used)) {
            known.plainest = arrival.node;
            known.plainest_used = arrival.used;
        }
        known.always_used &= arrival.used;
    }
    return news;
}

}  // namespace strafelab
