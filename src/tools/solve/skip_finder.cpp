#include "tools/solve/skip_finder.hpp"

#include <algorithm>

namespace strafelab {

void SkipFinder::begin(float stretches) {
    stretches_ = stretches;
    guard_finder_.emplace(*explorers_.back());
    unlocker_ = 0;
    skill_ = context_.problem.skill;
}

std::optional<SkipFinder::Proof> SkipFinder::proof_of(const Guard& guard) const {
    const auto own = proofs_.find(guard);
    for (const auto& explorer : explorers_) {
        const Skill skill = explorer->task().skill;
        if (const NodePtr& node = explorer->arrivals()[guard.mark].without[guard.unlocker]) {
            return Proof{skill, node};
        }
        if (own != proofs_.end() && own->second.skill == skill) {
            return own->second;
        }
    }
    return std::nullopt;
}

void SkipFinder::begin_search() {
    // The highest skill looks for skips. Each lower one tries those that the next has made.
    const bool is_highest = skill_ == context_.problem.skill;
    const Explorer& known = *explorers_[static_cast<std::size_t>(skill_)];
    Explorer::Task task = side_task(context_, skill_, context_.start, random_.next());
    task.banned = context_.progress.unlockers[unlocker_];
    task.wanted.resize(context_.goal_tester.size());
    for (auto guard = guards_.lower_bound({unlocker_, 0});
         guard != guards_.end() && guard->unlocker == unlocker_; ++guard) {
        const std::optional<Proof> proof = proof_of(*guard);
        task.wanted[guard->mark] =
            known.arrivals()[guard->mark].quickest &&
            (is_highest ? !proof
                        : proof && static_cast<int>(proof->skill) == static_cast<int>(skill_) + 1);
    }
    if (std::ranges::count(task.wanted, true) > 0) {
        search_.emplace(context_, graph_, std::move(task));
        search_->learn_from(known);
        pursuit_.emplace(*search_, *explorers_.back());
    }
}

void SkipFinder::end_search() {
    pursuit_.reset();
    search_.reset();
    if (skill_ == Skill::walk) {
        ++unlocker_;
        skill_ = context_.problem.skill;
    } else {
        skill_ = static_cast<Skill>(static_cast<int>(skill_) - 1);
    }
}

bool SkipFinder::step() {
    if (guard_finder_) {
        if (!guard_finder_->step(guards_)) {
            guard_finder_.reset();
        }
        return true;
    }
    if (unlocker_ == context_.progress.unlockers.size()) {
        return false;
    }
    if (!search_) {
        begin_search();
    }
    if (!search_ || !pursuit_) {
        end_search();
        return true;
    }
    const bool goes_on = pursuit_->step(random_);
    for (std::size_t mark = 0; mark < search_->arrivals().size(); ++mark) {
        if (const NodePtr& node = search_->arrivals()[mark].quickest;
            node && search_->task().wanted[mark]) {
            proofs_[{unlocker_, mark}] = {skill_, node};
        }
    }
    // It starts from all that the survey knows, and heads for its goals, so it needs less time.
    constexpr float share = 0.5F;
    if (!goes_on || search_->is_quiet_for(share * stretches_)) {
        end_search();
    }
    return true;
}

std::vector<Skip> SkipFinder::skips() const {
    std::vector<Skip> skips;
    for (const Guard& guard : guards_) {
        const std::optional<Proof> proof = proof_of(guard);
        if (!proof) {
            continue;
        }
        const EntityId unlocker = context_.progress.unlockers[guard.unlocker];
        const auto same = std::ranges::find_if(skips, [&](const Skip& skip) {
            return skip.target == guard.mark && skip.skill == proof->skill &&
                   !skip.proof->state.has_used(unlocker);
        });
        if (same != skips.end()) {
            same->without.push_back(unlocker);
        } else {
            skips.push_back({guard.mark, proof->skill, {unlocker}, proof->node});
        }
    }
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    std::ranges::stable_sort(skips, {}, [&marks](const Skip& skip) {
        return std::pair{!is_end(marks[skip.target]), skip.target};
    });
    return skips;
}

}  // namespace strafelab
