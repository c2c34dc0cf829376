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
        /// By entity; keeps a state in which it has acted, and as little else as possible.
        event,
        timed,    ///< By larger area, and what is moving or open for a while.
        variant,  ///< By larger area, and all that has been opened or taken.
        fast,     ///< By larger area, speed and direction.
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
        std::uint64_t signature = 0;  ///< As in `LastingChanges`.
        float to_goal = 0.0F;         ///< In a straight line.
        NodePtr node{};
        float speed = 0.0F;
        std::uint32_t uses = 0;
    };

    /// In bytes.
    struct Room {
        std::size_t all = 0;
        std::size_t for_extras =
            0;  ///< For fast states, and again for timed ones: both are endless.
    };

    explicit StateArchive(Room room) : room_(room) {}

    [[nodiscard]] bool would_take(CellKind kind, std::uint64_t key, const Rank& rank) const;

    /// Keeps the entry if it beats the one in its cell and there is room. Returns whether it did.
    bool offer(Entry entry);

    /// Picks a state to explore from, favouring those with more progress and those picked least
    /// often. The archive must not be empty.
    [[nodiscard]] NodePtr pick(Random& random, bool has_goal);

    /// Picks a state that was reached early and is near the goal in a straight line. Null if there
    /// is none.
    [[nodiscard]] NodePtr pick_for_shortcut(Random& random, float units_per_tick);

    /// Picks one of the states with the most progress, or now and then any other.
    [[nodiscard]] NodePtr pick_leader(Random& random) const;

    /// The state kept for a place; null if there is none. It counts as used.
    [[nodiscard]] NodePtr pick_at(PlaceKey place);

    /// Null if the cell is empty.
    [[nodiscard]] const Entry* find(std::uint64_t key) const;
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t place_count() const { return place_count_; }
    [[nodiscard]] std::uint32_t most_progress() const { return most_progress_; }

    /// Whether a new place, or more progress, has been lost for lack of room.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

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
    [[nodiscard]] bool has_room_for_new(CellKind kind) const;
    /// Adds a node's memory to the count for a `change` of 1, and takes it off for -1.
    void count_memory(const Node& node, int change);

    std::vector<Entry> entries_;
    KeyTable<Index> indices_;
    Room room_;
    std::size_t bytes_ = 0;
    KeyTable<int> sharers_;  ///< By `PackedState::shared_part`.
    std::size_t place_count_ = 0;
    std::size_t fast_count_ = 0;
    bool has_overflowed_ = false;

    List places_;
    List timed_;
    List variants_;
    List flying_;
    List discoveries_;      ///< Recent discoveries, the latest last.
    List most_progressed_;  ///< Those with the most progress of all.
    std::uint32_t most_progress_ = 0;
    std::map<int, std::size_t> heights_;
    std::vector<List> by_height_;
};

}  // namespace strafelab
