#include "tools/solve/state_archive.hpp"

#include "base/hash.hpp"
#include "tools/solve/progress.hpp"

#include <bit>
#include <cassert>

namespace strafelab {
namespace {

/// Includes an entry's share of the tables, and of the trails that it keeps alive.
constexpr std::size_t bytes_of_entry =
    2 * sizeof(StateArchive::Entry) + sizeof(Node) + 200 + 4 * sizeof(Trail);

}  // namespace

std::uint64_t StateArchive::key_for(CellKind kind, PlaceKey cell, std::uint64_t more) {
    Hasher hasher;
    hasher.add(cell + (static_cast<std::uint64_t>(kind) << 61U));
    hasher.add(more);
    return hasher.value();
}

bool StateArchive::has_room_for_new(CellKind kind) const {
    switch (kind) {
    case CellKind::fast:
        return fast_count_ * bytes_of_entry < room_.for_extras && bytes_ < room_.all / 8 * 7;
    case CellKind::variant:
        return variants_.size() < 2048 && bytes_ < room_.all / 8 * 7;
    case CellKind::timed:
        return timed_.size() * bytes_of_entry < room_.for_extras && bytes_ < room_.all / 16 * 15;
    default:
        return bytes_ < room_.all;
    }
}

const StateArchive::Entry* StateArchive::find(std::uint64_t key) const {
    const auto found = indices_.find(key);
    return found == indices_.end() ? nullptr : &entries_[found->second];
}

bool StateArchive::would_take(CellKind kind, std::uint64_t key, const Rank& rank) const {
    const Entry* const kept = find(key);
    return kept != nullptr ? rank < kept->rank : kind <= CellKind::event || has_room_for_new(kind);
}

void StateArchive::count_memory(const Node& node, int change) {
    const std::uint64_t part = std::bit_cast<std::uintptr_t>(node.state.shared_part());
    const int sharers = sharers_[part] += change;
    const bool is_alone = sharers == (change > 0 ? 1 : 0);
    const std::size_t bytes = bytes_of_entry + (is_alone ? node.state.shared_bytes() + 100 : 0);
    bytes_ = change > 0 ? bytes_ + bytes : bytes_ - bytes;
    if (sharers == 0) {
        sharers_.erase(part);
    }
}

void StateArchive::list(Index index) {
    const Entry& entry = entries_[index];
    place_count_ += entry.kind == CellKind::earliest ? 1 : 0;
    if (entry.kind == CellKind::fast) {
        ++fast_count_;
    } else if (entry.kind == CellKind::variant) {
        variants_.push_back(index);
    } else {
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

bool StateArchive::offer(Entry entry) {
    assert(entry.node);
    const auto found = indices_.find(entry.key);
    const bool is_new = found == indices_.end();
    const Index index = is_new ? static_cast<Index>(entries_.size()) : found->second;
    if (!is_new && !(entry.rank < entries_[index].rank)) {
        return false;
    }
    if (is_new ? !has_room_for_new(entry.kind)
               : bytes_ >= room_.all && entry.node->state.shared_bytes() >
                                            entries_[index].node->state.shared_bytes()) {
        has_overflowed_ = has_overflowed_ || entry.kind <= CellKind::event;
        return false;
    }
    count_memory(*entry.node, 1);
    if (!is_new) {
        count_memory(*entries_[index].node, -1);
    }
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
         (entry.kind == CellKind::earliest ? is_new : entry.kind <= CellKind::event));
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
    return true;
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
    if (!most_progressed_.empty() &&
        random.odds(most_progress_ >= progress_of_a_stage ? 0.6F : 0.2F)) {
        return has_goal && random.odds(0.4F) ? best_of(most_progressed_, 12, random, far)
               : random.odds(0.4F)           ? best_of(most_progressed_, 4, random, slow)
                                             : best_of(most_progressed_, 4, random, uses);
    }
    if (!timed_.empty() && random.odds(0.12F)) {
        return best_of(timed_, 6, random, uses);
    }
    if (!variants_.empty() && random.odds(0.06F)) {
        return best_of(variants_, 4, random, uses);
    }
    if (!flying_.empty() && (by_height_.empty() || random.odds(0.04F))) {
        return best_of(flying_, 3, random, uses);
    }
    // Choose a height first. Otherwise the broad floor of a pit would take all the effort.
    if (places_.empty() || random.odds(0.5F)) {
        const List& band = by_height_[random.below(by_height_.size())];
        return random.odds(0.5F) ? best_of(band, 6, random, slow) : best_of(band, 3, random, uses);
    }
    if (!discoveries_.empty() && random.odds(0.3F)) {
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

NodePtr StateArchive::pick_leader(Random& random) const {
    assert(!empty());
    const auto has_little = [](const Entry& entry) { return -std::int64_t{entry.progress}; };
    if (!most_progressed_.empty() && random.odds(0.7F)) {
        const auto is_late = [](const Entry& entry) {
            return std::pair{entry.kind == CellKind::fast, entry.rank.ticks};
        };
        return entries_[best_of(most_progressed_, 3, random, is_late)].node;
    }
    return entries_[places_.empty() ? 0 : best_of(places_, 3, random, has_little)].node;
}

}  // namespace strafelab
