#include "solve/shortener.hpp"

#include "solve/explorer.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace strafelab {
namespace {

constexpr float band_width = 40.0F;

struct DashResult {
    Sightings sightings;
    NodePtr arrival;
};

}  // namespace

/// One job: strokes down the field, as far as a landing in a nearer band.
class Shortener::Dash {
public:
    Dash(const Shortener& shortener, const Runner& from, Pilot& pilot, std::uint64_t seed,
         DashResult& result, std::vector<Runner>& runners)
        : shortener_(shortener), expedition_(shortener.expedition_), pilot_(pilot), chance_(seed),
          result_(result), runners_(runners), leg_(from.leg), band_(from.band),
          tracker_(expedition_.level, expedition_.atlas, pilot, result.sightings) {}

    void go(float most_seconds) {
        using Manner = Stroke::Manner;
        using Jumps = Stroke::Jumps;
        const bool strafes = expedition_.problem.skill >= Skill::strafe;
        const int least = pilot_.ticks() + pilot_.ticks_in(chance_.between(0.15F, 0.6F));
        const int most =
            std::min(least + pilot_.ticks_in(most_seconds), shortener_.best_->ticks - 1);
        Stroke stroke;
        stroke.manner = strafes ? chance_.one_of({Manner::run, Manner::strafe, Manner::strafe,
                                                  Manner::strafe, Manner::strafe, Manner::side_key})
                                : Manner::run;
        stroke.jumps = strafes ? chance_.one_of({Jumps::none, Jumps::on_landing, Jumps::on_landing,
                                                 Jumps::at_edge})
                               : chance_.one_of({Jumps::none, Jumps::none, Jumps::once,
                                                 Jumps::at_edge, Jumps::at_edge});
        stroke.crouch = chance_.odds(pilot_.player().crouched ? 0.6F : 0.04F);
        while (pilot_.ticks() < most) {
            vary(stroke);
            pilot_.begin(stroke);
            for (int tick = 0; tick < stroke.ticks && pilot_.ticks() < most; ++tick) {
                if (!pilot_.tick() || !look() ||
                    (has_gained_ && pilot_.ticks() >= least && pilot_.is_held_up() &&
                     pilot_.state().rockets.empty())) {
                    return;
                }
            }
        }
    }

private:
    void vary(Stroke& stroke) {
        const glm::vec3 origin = pilot_.player().origin;
        const float speed =
            std::max(horizontal_length(pilot_.player().velocity), expedition_.technique.top_speed);
        float ahead = speed * foresight_ * chance_.between(0.8F, 1.25F);
        stroke.aim = shortener_.aim_along(pilot_, leg_, ahead);
        for (int tries = 0; tries < 3 && is_careful_ && !pilot_.has_way_to(stroke.aim); ++tries) {
            stroke.aim = shortener_.aim_along(pilot_, leg_, ahead *= 0.5F);
        }
        const float seconds = std::clamp(
            glm::distance(stroke.aim, origin) / speed * chance_.between(0.3F, 0.9F), 0.05F, 0.35F);
        stroke.aim = origin + Turn{upward, veer_}(stroke.aim - origin);
        veer_ *= 0.4F;
        stroke.slack = chance_.between(1.0F, chance_.odds(0.6F) ? 10.0F : 34.0F);
        stroke.ticks = static_cast<std::uint16_t>(pilot_.ticks_in(seconds));
        stroke.shot = Stroke::Shot::none;
        stroke.look_aside = 0.0F;
        stroke.pitch =
            expedition_.level.has_marks || expedition_.level.has_fields ? climbing_pitch_ : 0.0F;
        stroke.jumps = chance_.odds(0.15F)
                           ? chance_.one_of({Stroke::Jumps::none, Stroke::Jumps::once,
                                             Stroke::Jumps::on_landing, Stroke::Jumps::at_edge})
                           : stroke.jumps;
        add_shot(stroke);
    }

    void add_shot(Stroke& stroke) {
        const GameState& state = pilot_.state();
        const MachineId cause = shortener_.finder_.legs()[leg_].cause;
        if (cause != no_machine && expedition_.level.machines[cause].is_shootable &&
            state.rockets.empty() && chance_.odds(0.5F)) {
            if (const glm::vec3 middle = expedition_.deeds.middle_of(cause, state);
                pilot_.has_shot_at(middle)) {
                stroke.aim = middle;
                stroke.shot = Stroke::Shot::at_aim;
                stroke.ticks = static_cast<std::uint16_t>(pilot_.ticks_in(0.3F));
            }
        } else if (expedition_.problem.skill == Skill::rocket && state.reload < 0.4F &&
                   chance_.odds(boosting_)) {
            stroke.aim += stroke.aim - state.player.origin;
            add_boost(stroke, pilot_, chance_);
        }
    }

    /// Returns false at the goal.
    bool look() {
        const bool is_at_place = tracker_.follow();
        if (expedition_.lookout.is_reached(pilot_.state())) {
            result_.arrival = pilot_.node();
            return false;
        }
        while (shortener_.has_ended(shortener_.finder_.legs()[leg_], pilot_.state())) {
            ++leg_;
        }
        std::optional<Runner> runner = is_at_place ? shortener_.rate(pilot_, leg_) : std::nullopt;
        if (runner && runner->band < band_) {
            has_gained_ = true;
            if (shortener_.would_admit(*runner)) {
                runner->node = pilot_.node();
                runners_.push_back(std::move(*runner));
            }
        }
        return true;
    }

    const Shortener& shortener_;
    const Expedition& expedition_;
    Pilot& pilot_;
    Chance chance_;
    DashResult& result_;
    std::vector<Runner>& runners_;
    std::size_t leg_;
    int band_;
    Tracker tracker_;
    bool has_gained_ = false;

    // This dash's own style.
    float foresight_ = chance_.between(0.15F, chance_.odds(0.5F) ? 0.6F : 1.5F);
    float veer_ = chance_.within(chance_.one_of({0.0F, 6.0F, 20.0F, 60.0F}));
    bool is_careful_ = chance_.odds(0.7F);
    float climbing_pitch_ = chance_.odds(0.2F) ? -50.0F : 0.0F;
    float boosting_ = chance_.one_of({0.0F, 0.2F, 0.7F});
};

Shortener::Shortener(Expedition& expedition, NodePtr route, int pass)
    : expedition_(expedition), best_(std::move(route)),
      width_(std::min(3 + static_cast<std::size_t>(pass), 4 + expedition.problem.jobs_in_step / 6)),
      credit_(expedition.problem.skill >= Skill::strafe ? expedition.chance.between(0.3F, 3.0F)
                                                        : expedition.chance.between(0.05F, 0.4F)),
      care_for_heading_(expedition.problem.skill >= Skill::strafe
                            ? expedition.chance.one_of({0.05F, 0.15F, 0.3F, 0.6F})
                            : 0.6F),
      finder_(expedition, *best_) {}

bool Shortener::step() {
    if (!fields_.empty()) {
        run_band();
    } else if (!finder_.step()) {
        lay_out();
        seed_bands();
    }
    return fields_.empty() || !bands_.empty();
}

void Shortener::lay_out() {
    const std::vector<Leg>& legs = finder_.legs();
    const Atlas& atlas = expedition_.atlas;
    // A teleporter shortens the way, but takes the speed.
    const float toll = expedition_.chance.one_of({0.0F, 0.0F, 250.0F, 1500.0F});
    fields_.resize(legs.size());
    expedition_.crew.run(legs.size(), [&](std::size_t leg, std::size_t /*worker*/) {
        fields_[leg] = {atlas, std::array{atlas.find(legs[leg].place)}, legs[leg].is_open, toll};
    });
    beyond_.assign(legs.size(), 0.0F);
    for (std::size_t leg = legs.size() - 1; leg > 0; --leg) {
        const float length = fields_[leg].distance(atlas.find(legs[leg - 1].place));
        beyond_[leg - 1] =
            beyond_[leg] + (length < DistanceField::far ? length : 0.0F) + 4.0F * band_width;
    }
    pace_ = expedition_.technique.top_speed *
            (expedition_.problem.skill >= Skill::strafe ? 1.4F : 1.0F);
}

void Shortener::seed_bands() {
    Pilot& pilot = *expedition_.pilots.front();
    Sightings sightings;
    pilot.restart();
    Tracker tracker{expedition_.level, expedition_.atlas, pilot, sightings};
    std::size_t leg = 0;
    int farthest = 0;
    replay(*best_, pilot, [&] {
        const bool is_at_place = tracker.follow();
        while (has_ended(finder_.legs()[leg], pilot.state())) {
            ++leg;
        }
        if (std::optional<Runner> seed = is_at_place ? rate(pilot, leg) : std::nullopt) {
            // The first and the last in each band: a run-up passes through it twice.
            std::vector<Runner>& seeds = bands_[seed->band].seeds;
            farthest = std::max(farthest, seed->band);
            seed->node = pilot.node();
            seeds.resize(std::min<std::size_t>(seeds.size(), 1));
            seeds.push_back(std::move(*seed));
        }
    });
    bands_[farthest + 1].seeds.push_back({expedition_.start, 0, farthest + 1});
}

bool Shortener::has_ended(const Leg& leg, const GameState& state) const {
    return leg.cause != no_machine
               ? expedition_.deeds.is_set_off(leg.cause, state)
               : leg.progress != 0 && Deeds::course_progress(state) >= leg.progress;
}

glm::vec3 Shortener::aim_along(const Pilot& pilot, std::size_t leg, float ahead) const {
    constexpr int most_steps = 64;
    const Atlas& atlas = expedition_.atlas;
    const DistanceField& field = fields_[leg];
    const glm::vec3 origin = pilot.player().origin;
    PlaceId place =
        atlas.find(pilot.foothold.place != 0 ? pilot.foothold.place : cell_of(origin, place_size));
    if (field.distance(place) == DistanceField::far) {
        const glm::vec3 velocity = horizontal(pilot.player().velocity);
        return velocity == zero_vector ? finder_.legs()[leg].aim : origin + ahead * unit(velocity);
    }
    // A flyer has left the first few behind.
    float last = glm::length(horizontal(atlas.places()[place].origin - origin));
    for (int steps = 0; steps < most_steps; ++steps) {
        const DistanceField::Step& step = field.steps[place];
        if (step.next == no_place) {
            return finder_.legs()[leg].aim;
        }
        if (step.portal && pilot.is_held_up()) {
            return *step.portal +
                   24.0F * unit(horizontal(*step.portal - atlas.places()[place].origin));
        }
        place = step.next;
        const float distance = horizontal_length(atlas.places()[place].origin - origin);
        if (distance >= ahead && distance > last) {
            break;
        }
        last = distance;
    }
    return atlas.places()[place].origin;
}

std::optional<Shortener::Runner> Shortener::rate(const Pilot& pilot, std::size_t leg) const {
    const Atlas& atlas = expedition_.atlas;
    const PlaceId place = atlas.find(pilot.foothold.place);
    if (fields_[leg].distance(place) == DistanceField::far) {
        return std::nullopt;
    }
    const Player& player = pilot.player();
    const DistanceField::Step& step = fields_[leg].steps[place];
    const glm::vec3 place_origin = atlas.places()[place].origin;
    const glm::vec3 next = step.next == no_place
                               ? finder_.legs()[leg].aim
                               : step.portal.value_or(atlas.places()[step.next].origin);
    const float to_go = beyond_[leg] + step.distance + horizontal_length(next - player.origin) -
                        horizontal_length(next - place_origin);
    const float speed = horizontal_length(player.velocity);
    const glm::vec3 way =
        unit(horizontal(aim_along(pilot, leg, 0.35F * std::max(speed, pace_)) - player.origin));
    const float useful = std::lerp(speed, glm::dot(player.velocity, way), care_for_heading_);
    return Runner{.leg = leg,
                  .band = static_cast<int>(to_go / band_width),
                  .score = pilot.seconds() + (to_go - credit_ * useful) / pace_,
                  .likeness =
                      pilot.foothold.place * 31U + static_cast<std::uint64_t>(speed / 128.0F)};
}

bool Shortener::would_admit(const Runner& runner) const {
    const auto band = bands_.find(runner.band);
    if (band == bands_.end()) {
        return true;
    }
    const std::vector<Runner>& runners = band->second.runners;
    const auto like = std::ranges::find(runners, runner.likeness, &Runner::likeness);
    return like != runners.end() ? runner.score < like->score
                                 : runners.size() < width_ || runner.score < runners.back().score;
}

void Shortener::admit(Runner runner) {
    if (would_admit(runner)) {
        std::vector<Runner>& runners = bands_[runner.band].runners;
        std::erase_if(runners,
                      [&runner](const Runner& other) { return other.likeness == runner.likeness; });
        const auto place = std::ranges::upper_bound(runners, runner.score, {}, &Runner::score);
        runners.insert(place, std::move(runner));
        runners.resize(std::min(runners.size(), width_));
    }
}

void Shortener::run_band() {
    constexpr std::size_t tries = 8;
    Band band = std::move(bands_.extract(std::prev(bands_.end())).mapped());
    std::vector<Runner>& from = band.runners;
    from.insert(from.end(), band.seeds.begin(), band.seeds.end());

    const std::size_t jobs = tries * std::max(from.size(), width_);
    const std::uint64_t seed = expedition_.chance.next();
    std::vector<DashResult> results(jobs);
    std::vector<std::vector<Runner>> runners(jobs);
    expedition_.crew.run(jobs, [&](std::size_t job, std::size_t worker) {
        // The few long dashes come first, so that no thread waits for one at the end.
        const Runner& runner = from[(job + static_cast<std::size_t>(seed % 64)) % from.size()];
        Pilot& pilot = *expedition_.pilots[worker];
        pilot.resume(*runner.node);
        Dash{*this, runner, pilot, Chance{seed + job}.next(), results[job], runners[job]}.go(
            job < jobs / 7 ? 5.0F : 1.6F);
    });
    for (std::size_t job = 0; job < jobs; ++job) {
        expedition_.atlas.add(results[job].sightings);
        if (const NodePtr& arrival = results[job].arrival;
            arrival && arrival->ticks < best_->ticks) {
            best_ = arrival;
        }
        for (Runner& runner : runners[job]) {
            admit(std::move(runner));
        }
    }
}

}  // namespace strafelab
