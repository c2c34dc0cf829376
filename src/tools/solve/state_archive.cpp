#include "tools/solve/state_archive.hpp"

#include "base/hash.hpp"

#include <cassert>

namespace strafelab {
namespace {

/// Includes the node's share of the tables, and of the trails that it keeps alive.
std::size_t bytes_of(const Node& node) {
    constexpr std::size_t around = 200 + 4 * sizeof(Trail);
    return sizeof(StateArchive::Entry) + node.state.bytes() + around;
}

}  // namespace

std::uint64_t StateArchive::key_for(CellKind kind, PlaceKey cell, std::uint64_t more) {
    Hasher hasher;
    hasher.add(cell + (static_cast<std::uint64_t>(kind) << 61U));
    hasher.add(more);
    return hasher.value();
}

bool StateArchive::would_take(std::uint64_t key, const Rank& rank) const {
    const auto found = indices_.find(key);
    return found == indices_.end() || rank < entries_[found->second].rank;
}

void StateArchive::list(Index index) {
    const Entry& entry = entries_[index];
    if (entry.kind != CellKind::fast) {
        (entry.kind == CellKind::timed ? timed_ : places_).push_back(index);
    }
    if (entry.node->foothold.tick != entry.node->ticks) {
        flying_.push_back(index);
        return;
    }
    const auto height = static_cast<int>(std::floor(entry.node->player().origin.z / 32.0F));
    const auto [band, is_new] = heights_.try_emplace(height, by_height_.size());
    by_height_.resize(heights_.size());
    by_height_[band->second].push_back(index);
}

bool StateArchive::offer(Entry entry, std::size_t room) {
    assert(entry.node);
    const auto found = indices_.find(entry.key);
    const bool is_new = found == indices_.end();
    const Index index = is_new ? static_cast<Index>(entries_.size()) : found->second;
    const std::size_t bytes =
        bytes_ + bytes_of(*entry.node) - (is_new ? 0 : bytes_of(*entries_[index].node));
    if ((!is_new && !(entry.rank < entries_[index].rank)) || (bytes > room && bytes > bytes_)) {
        return false;
    }
    bytes_ = bytes;
    entry.speed = horizontal_length(entry.node->player().velocity);
    const bool has_more_progress = is_new || entry.progress > entries_[index].progress;
    // A place that has been reached much sooner than before is worth exploring from again.
    const bool is_shortcut = !is_new && entry.kind == CellKind::earliest &&
                             entry.rank.ticks < entries_[index].rank.ticks * 3 / 4 - 50;
    entry.uses = has_more_progress || is_shortcut ? 0 : entries_[index].uses;
    if (entry.progress > most_progress_) {
        most_progress_ = entry.progress;
        most_progressed_.clear();
    }
    if (has_more_progress && entry.progress == most_progress_ && most_progress_ > 0) {
        most_progressed_.push_back(index);
    }
    const bool is_discovery =
        is_shortcut ||
        (has_more_progress &&
         (entry.kind == CellKind::earliest ? is_new : entry.kind == CellKind::most_progressed));
    if (is_discovery) {
        constexpr std::size_t most_discoveries = 1024;
        if (discoveries_.size() == most_discoveries) {
            discoveries_.erase(discoveries_.begin(), discoveries_.begin() + most_discoveries / 2);
        }
        discoveries_.push_back(index);
    }
    if (is_new) {
        indices_.emplace(entry.key, index);
        entries_.push_back(std::move(entry));
        list(index);
    } else {
        entries_[index] = std::move(entry);
    }
    return is_discovery;
}

template <class Cost>
StateArchive::Index StateArchive::best_of(std::span<const Index> list, int tries, Random& random,
                                          Cost cost) const {
    assert(!list.empty());
    Index best = list[random.below(list.size())];
    while (--tries > 0) {
        const Index other = list[random.below(list.size())];
        best = cost(entries_[other]) < cost(entries_[best]) ? other : best;
    }
    return best;
}

StateArchive::Index StateArchive::choose(Random& random, bool has_goal) const {
    const auto uses = [](const Entry& entry) { return entry.uses; };
    const auto far = [](const Entry& entry) {
        return entry.to_goal + 16.0F * static_cast<float>(entry.uses);
    };
    const auto slow = [](const Entry& entry) {
        return 12.0F * static_cast<float>(entry.uses) - entry.speed;
    };
    if (!most_progressed_.empty() && random.odds(most_progress_ >> 12U > 0 ? 0.6F : 0.2F)) {
        return has_goal && random.odds(0.4F) ? best_of(most_progressed_, 12, random, far)
               : random.odds(0.4F)           ? best_of(most_progressed_, 4, random, slow)
                                             : best_of(most_progressed_, 4, random, uses);
    }
    if (!timed_.empty() && random.odds(0.12F)) {
        return best_of(timed_, 6, random, uses);
    }
    if (!flying_.empty() && (places_.empty() || random.odds(0.04F))) {
        return best_of(flying_, 3, random, uses);
    }
    // Choose a height first. Otherwise the broad floor of a pit would take all the effort.
    if (random.odds(0.5F)) {
        const List& band = by_height_[random.below(by_height_.size())];
        return random.odds(0.5F) ? best_of(band, 6, random, slow) : best_of(band, 3, random, uses);
    }
    if (random.odds(0.3F)) {
        return best_of(discoveries_, 4, random, uses);
    }
    return has_goal && random.odds(0.15F) ? best_of(places_, 16, random, far)
                                          : best_of(places_, 8, random, uses);
}

NodePtr StateArchive::pick(Random& random, bool has_goal) {
    assert(!empty());
    Entry& entry = entries_[choose(random, has_goal)];
    ++entry.uses;
    return entry.node;
}

NodePtr StateArchive::pick_for_shortcut(Random& random, float units_per_tick) {
    const auto detour = [units_per_tick](const Entry& entry) {
        return units_per_tick * static_cast<float>(entry.rank.ticks) + entry.to_goal +
               20.0F * static_cast<float>(entry.uses);
    };
    if (places_.empty()) {
        return nullptr;
    }
    Entry& entry = entries_[best_of(places_, 12, random, detour)];
    ++entry.uses;
    return entry.node;
}

NodePtr StateArchive::pick_at(PlaceKey place) {
    NodePtr node;
    for (const CellKind kind : {CellKind::earliest, CellKind::most_progressed}) {
        if (const auto found = indices_.find(key_for(kind, place)); found != indices_.end()) {
            ++entries_[found->second].uses;
            node = entries_[found->second].node;
        }
    }
    return node;
}

std::uint32_t StateArchive::uses_at(PlaceKey place) const {
    const auto found = indices_.find(key_for(CellKind::earliest, place));
    return found == indices_.end() ? 0 : entries_[found->second].uses;
}

}  // namespace strafelab
