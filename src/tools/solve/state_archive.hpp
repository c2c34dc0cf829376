#pragma once

#include "base/random.hpp"
#include "tools/solve/nav_graph.hpp"

#include <map>
#include <tuple>

namespace strafelab {

/// Keeps the best state that has been seen in each cell of the state space, and picks which state
/// the solver explores from next.
class StateArchive {
public:
    /// The ways in which states are sorted into cells.
    enum class CellKind : std::uint8_t {
        earliest,         ///< By place; keeps the state that got there first.
        most_progressed,  ///< By place; keeps the state that has opened the most.
        fast,             ///< By larger area, speed and direction.
        timed,            ///< By larger area, and what is moving or open for a while.
    };

    /// Lower is better.
    struct Rank {
        std::int64_t first = 0;
        int second = 0;
        int ticks = 0;

        bool operator<(const Rank& other) const {
            return std::tie(first, second, ticks) <
                   std::tie(other.first, other.second, other.ticks);
        }
    };

    struct Entry {
        std::uint64_t key = 0;
        CellKind kind = CellKind::earliest;
        Rank rank;
        std::uint32_t progress = 0;
        float to_goal = 0.0F;  ///< In a straight line.
        NodePtr node{};
        float speed = 0.0F;
        std::uint32_t uses = 0;
    };

    [[nodiscard]] bool would_take(std::uint64_t key, const Rank& rank) const;

    /// Keeps the entry if it beats the one in its cell and the archive stays within `room` bytes.
    /// Returns whether it is a discovery: a new place, a shortcut, or more progress there.
    bool offer(Entry entry, std::size_t room);

    /// Picks a state to explore from, favouring those with more progress and those picked least
    /// often. The archive must not be empty.
    [[nodiscard]] NodePtr pick(Random& random, bool has_goal);

    /// Picks a state that was reached early and is near the goal in a straight line. Null if there
    /// is none.
    [[nodiscard]] NodePtr pick_for_shortcut(Random& random, float units_per_tick);

    /// The state kept for a place; null if there is none. It counts as used.
    [[nodiscard]] NodePtr pick_at(PlaceKey place);
    [[nodiscard]] std::uint32_t uses_at(PlaceKey place) const;

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    [[nodiscard]] static std::uint64_t key_for(CellKind kind, PlaceKey cell,
                                               std::uint64_t more = 0);

private:
    using Index = std::uint32_t;
    using List = std::vector<Index>;

    template <class Cost>
    [[nodiscard]] Index best_of(std::span<const Index> list, int tries, Random& random,
                                Cost cost) const;
    [[nodiscard]] Index choose(Random& random, bool has_goal) const;
    void list(Index index);

    std::vector<Entry> entries_;
    KeyTable<Index> indices_;
    std::size_t bytes_ = 0;

    List places_;
    List timed_;
    List flying_;
    List discoveries_;      ///< Recent discoveries, the latest last.
    List most_progressed_;  ///< Those with the most progress of all.
    std::uint32_t most_progress_ = 0;
    std::map<int, std::size_t> heights_;
    std::vector<List> by_height_;
};

}  // namespace strafelab
