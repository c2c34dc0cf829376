#include "tools/solve/shortener.hpp"

#include "tools/solve/rollout.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

constexpr float band_width = 40.0F;

struct DashResult {
    Discoveries discoveries;
    NodePtr arrival;
};

}  // namespace

/// One job: plays macro actions along the distance field until it lands in a band nearer the goal.
class Shortener::Rollout {
public:
    Rollout(const Shortener& shortener, const Candidate& from, Bot& bot, std::uint64_t seed,
            DashResult& result, std::vector<Candidate>& candidates)
        : shortener_(shortener), context_(shortener.context_), bot_(bot), random_(seed),
          result_(result), runners_(candidates), leg_(from.leg), band_(from.band),
          tracker_(context_.level, context_.logic, shortener.graph_, bot, result.discoveries) {}

    void go(float most_seconds) {
        using Manner = MacroAction::Manner;
        using Jumps = MacroAction::Jumps;
        const bool strafes = context_.problem.skill >= Skill::strafe;
        const int least = bot_.ticks() + bot_.ticks_in(random_.between(0.15F, 0.6F));
        const int most = std::min(least + bot_.ticks_in(most_seconds), shortener_.best_->ticks - 1);
        MacroAction action;
        action.manner = strafes ? random_.one_of({Manner::run, Manner::strafe, Manner::strafe,
                                                  Manner::strafe, Manner::strafe, Manner::side_key})
                                : Manner::run;
        action.jumps = strafes ? random_.one_of({Jumps::none, Jumps::on_landing, Jumps::on_landing,
                                                 Jumps::at_edge})
                               : random_.one_of({Jumps::none, Jumps::none, Jumps::once,
                                                 Jumps::at_edge, Jumps::at_edge});
        action.crouch = random_.odds(bot_.player().crouched ? 0.6F : 0.04F);
        while (bot_.ticks() < most) {
            vary(action);
            bot_.begin(action);
            for (int tick = 0; tick < action.ticks && bot_.ticks() < most; ++tick) {
                if (!bot_.tick() || !record_state() ||
                    (has_gained_ && bot_.ticks() >= least && bot_.is_held_up() &&
                     bot_.state().missiles.empty())) {
                    return;
                }
            }
        }
    }

private:
    void vary(MacroAction& action) {
        const glm::vec3 origin = bot_.player().origin;
        const float speed =
            std::max(horizontal_length(bot_.player().velocity), context_.technique.top_speed);
        float ahead = speed * foresight_ * random_.between(0.8F, 1.25F);
        action.aim = shortener_.aim_along(bot_, leg_, ahead);
        for (int tries = 0; tries < 3 && is_careful_ && !bot_.has_way_to(action.aim); ++tries) {
            action.aim = shortener_.aim_along(bot_, leg_, ahead *= 0.5F);
        }
        const float seconds = std::clamp(
            glm::distance(action.aim, origin) / speed * random_.between(0.3F, 0.9F), 0.05F, 0.35F);
        action.aim = origin + Turn{upward, veer_}(action.aim - origin);
        veer_ *= 0.4F;
        action.slack = random_.between(1.0F, random_.odds(0.6F) ? 10.0F : 34.0F);
        action.ticks = static_cast<std::uint16_t>(bot_.ticks_in(seconds));
        action.shot = MacroAction::Shot::none;
        action.look_aside = 0.0F;
        action.pitch =
            context_.level.has_marks || context_.level.has_volumes ? climbing_pitch_ : 0.0F;
        action.jumps =
            random_.odds(0.15F)
                ? random_.one_of({MacroAction::Jumps::none, MacroAction::Jumps::once,
                                  MacroAction::Jumps::on_landing, MacroAction::Jumps::at_edge})
                : action.jumps;
        add_shot(action);
    }

    void add_shot(MacroAction& action) {
        const GameState& state = bot_.state();
        const EntityId cause = shortener_.finder_.legs()[leg_].cause;
        if (cause != no_entity && context_.level.entities[cause].is_shootable &&
            state.missiles.empty() && random_.odds(0.5F)) {
            if (const glm::vec3 middle = context_.progress.middle_of(cause, state);
                bot_.has_shot_at(middle)) {
                action.aim = middle;
                action.shot = MacroAction::Shot::at_aim;
                action.ticks = static_cast<std::uint16_t>(bot_.ticks_in(0.3F));
            }
        } else if (context_.problem.skill == Skill::rocket && bot_.seconds_to_shot() < 0.4F &&
                   random_.odds(boosting_)) {
            action.aim += action.aim - state.player.origin;
            add_boost(action, bot_, random_);
        }
    }

    /// Records the current state. Returns false at the goal.
    bool record_state() {
        const bool is_at_place = tracker_.follow();
        if (context_.has_ended_early(bot_)) {
            return false;
        }
        if (context_.has_passed_all_points(bot_) && context_.goal_tester.is_reached(bot_.state())) {
            result_.arrival = bot_.node();
            return false;
        }
        while (shortener_.has_ended(shortener_.finder_.legs()[leg_], bot_)) {
            ++leg_;
        }
        std::optional<Candidate> candidate =
            is_at_place ? shortener_.rate(bot_, leg_) : std::nullopt;
        if (candidate && candidate->band < band_) {
            has_gained_ = true;
            if (shortener_.would_admit(*candidate)) {
                candidate->node = bot_.node();
                runners_.push_back(std::move(*candidate));
            }
        }
        return true;
    }

    const Shortener& shortener_;
    const SearchContext& context_;
    Bot& bot_;
    Random random_;
    DashResult& result_;
    std::vector<Candidate>& runners_;
    std::size_t leg_;
    int band_;
    Tracker tracker_;
    bool has_gained_ = false;

    // Random steering parameters, chosen once for each job.
    float foresight_ = random_.between(0.15F, random_.odds(0.5F) ? 0.6F : 1.5F);
    float veer_ = random_.within(random_.one_of({0.0F, 6.0F, 20.0F, 60.0F}));
    bool is_careful_ = random_.odds(0.7F);
    float climbing_pitch_ = random_.odds(0.2F) ? -50.0F : 0.0F;
    float boosting_ = random_.one_of({0.0F, 0.2F, 0.7F});
};

Shortener::Shortener(SearchContext& context, NavGraph& graph, Random& random, NodePtr route,
                     int pass)
    : context_(context), graph_(graph), random_(random), best_(std::move(route)),
      width_(std::min(3 + static_cast<std::size_t>(pass), 4 + context.problem.jobs_in_step / 6)),
      credit_(context.problem.skill >= Skill::strafe ? random.between(0.3F, 3.0F)
                                                     : random.between(0.05F, 0.4F)),
      care_for_heading_(context.problem.skill >= Skill::strafe
                            ? random.one_of({0.05F, 0.15F, 0.3F, 0.6F})
                            : 0.6F),
      finder_(context, *best_) {}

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
    const NavGraph& graph = graph_;
    // A teleporter shortens the route, but loses the player's speed.
    const float portal_cost = random_.one_of({0.0F, 0.0F, 250.0F, 1500.0F});
    fields_.resize(legs.size());
    context_.pool.run(legs.size(), [&](std::size_t leg, std::size_t /*worker*/) {
        fields_[leg] = {graph, graph.find(legs[leg].place), {legs[leg].is_open, portal_cost}};
    });
    beyond_.assign(legs.size(), 0.0F);
    for (std::size_t leg = legs.size() - 1; leg > 0; --leg) {
        const float length = fields_[leg].distance(graph.find(legs[leg - 1].place));
        beyond_[leg - 1] =
            beyond_[leg] + (length < DistanceField::far ? length : 0.0F) + 4.0F * band_width;
    }
    pace_ = context_.technique.top_speed * (context_.problem.skill >= Skill::strafe ? 1.4F : 1.0F);
}

void Shortener::seed_bands() {
    Bot& bot = *context_.bots.front();
    Discoveries discoveries;
    bot.restart();
    Tracker tracker{context_.level, context_.logic, graph_, bot, discoveries};
    std::size_t leg = 0;
    int farthest = 0;
    replay(*context_.start, *best_, bot, [&] {
        const bool is_at_place = tracker.follow();
        while (has_ended(finder_.legs()[leg], bot)) {
            ++leg;
        }
        if (std::optional<Candidate> seed = is_at_place ? rate(bot, leg) : std::nullopt) {
            // Keep the first and the last state in each band, because a run-up passes through a
            // band twice.
            std::vector<Candidate>& seeds = bands_[seed->band].seeds;
            farthest = std::max(farthest, seed->band);
            seed->node = bot.node();
            seeds.resize(std::min<std::size_t>(seeds.size(), 1));
            seeds.push_back(std::move(*seed));
        }
    });
    bands_[farthest + 1].seeds.push_back({context_.start, 0, farthest + 1});
}

bool Shortener::has_ended(const Leg& leg, const Bot& bot) const {
    return leg.cause != no_entity ? context_.progress.is_triggered(leg.cause, bot.state())
                                  : leg.stage != 0 && context_.stage_of(bot) >= leg.stage;
}

glm::vec3 Shortener::aim_along(const Bot& bot, std::size_t leg, float ahead) const {
    assert(leg < fields_.size());
    return fields_[leg].aim_along(graph_, bot, ahead, finder_.legs()[leg].aim);
}

std::optional<Shortener::Candidate> Shortener::rate(const Bot& bot, std::size_t leg) const {
    assert(leg < fields_.size());
    const NavGraph& graph = graph_;
    const PlaceId place = graph.find(bot.foothold.place);
    if (fields_[leg].distance(place) == DistanceField::far) {
        return std::nullopt;
    }
    const Player& player = bot.player();
    const DistanceField::Step& step = fields_[leg].steps[place];
    const glm::vec3 place_origin = graph.places()[place].origin;
    const glm::vec3 next = step.next == no_place
                               ? finder_.legs()[leg].aim
                               : step.portal.value_or(graph.places()[step.next].origin);
    const float to_go = beyond_[leg] + step.distance + horizontal_length(next - player.origin) -
                        horizontal_length(next - place_origin);
    const float speed = horizontal_length(player.velocity);
    const glm::vec3 way =
        unit(horizontal(aim_along(bot, leg, 0.35F * std::max(speed, pace_)) - player.origin));
    const float useful = std::lerp(speed, glm::dot(player.velocity, way), care_for_heading_);
    return Candidate{.leg = leg,
                     .band = static_cast<int>(to_go / band_width),
                     .score = bot.seconds() + (to_go - credit_ * useful) / pace_,
                     .similarity_key =
                         bot.foothold.place * 31U + static_cast<std::uint64_t>(speed / 128.0F)};
}

bool Shortener::would_admit(const Candidate& candidate) const {
    const auto band = bands_.find(candidate.band);
    if (band == bands_.end()) {
        return true;
    }
    const std::vector<Candidate>& candidates = band->second.candidates;
    const auto like =
        std::ranges::find(candidates, candidate.similarity_key, &Candidate::similarity_key);
    return like != candidates.end()
               ? candidate.score < like->score
               : candidates.size() < width_ || candidate.score < candidates.back().score;
}

void Shortener::admit(Candidate candidate) {
    assert(candidate.node);
    if (would_admit(candidate)) {
        std::vector<Candidate>& candidates = bands_[candidate.band].candidates;
        std::erase_if(candidates, [&candidate](const Candidate& other) {
            return other.similarity_key == candidate.similarity_key;
        });
        const auto place =
            std::ranges::upper_bound(candidates, candidate.score, {}, &Candidate::score);
        candidates.insert(place, std::move(candidate));
        candidates.resize(std::min(candidates.size(), width_));
    }
}

void Shortener::run_band() {
    constexpr std::size_t tries = 8;
    Band band = std::move(bands_.extract(std::prev(bands_.end())).mapped());
    std::vector<Candidate>& from = band.candidates;
    from.insert(from.end(), band.seeds.begin(), band.seeds.end());

    const std::size_t jobs = tries * std::max(from.size(), width_);
    const std::uint64_t seed = random_.next();
    std::vector<DashResult> results(jobs);
    std::vector<std::vector<Candidate>> candidates(jobs);
    context_.pool.run(jobs, [&](std::size_t job, std::size_t worker) {
        // The few long jobs come first, so that no thread waits for one at the end.
        const Candidate& candidate =
            from[(job + static_cast<std::size_t>(seed % 64)) % from.size()];
        Bot& bot = *context_.bots[worker];
        bot.resume(*candidate.node);
        Rollout{*this, candidate, bot, Random{seed + job}.next(), results[job], candidates[job]}.go(
            job < jobs / 7 ? 5.0F : 1.6F);
    });
    for (std::size_t job = 0; job < jobs; ++job) {
        graph_.add(results[job].discoveries);
        if (const NodePtr& arrival = results[job].arrival;
            arrival && arrival->ticks < best_->ticks) {
            best_ = arrival;
        }
        for (Candidate& candidate : candidates[job]) {
            admit(std::move(candidate));
        }
    }
}

}  // namespace strafelab
