#pragma once

#include "tools/solve/explorer.hpp"
#include "tools/solve/zones.hpp"

#include <set>

namespace strafelab {

/// A button or key that guards a way to a landmark.
struct Guard {
    std::size_t unlocker = 0;  ///< In `Progress::unlockers`.
    std::size_t mark = 0;

    bool operator<(const Guard& other) const {
        return std::pair{unlocker, mark} < std::pair{other.unlocker, other.mark};
    }
};

/// Finds the guards from what an explorer has seen. A button or key guards a way to a landmark if
/// it opens a gate, and some way goes from the start, by that button or key, through that gate and
/// on to the landmark without doubling back. So the door of a closet guards only what is inside.
/// The explorer must outlive it.
class GuardFinder {
public:
    explicit GuardFinder(const Explorer& explorer);

    /// Looks at one way through a gate. Returns false when there are no more.
    bool step(std::set<Guard>& guards);

private:
    enum class Side : std::uint8_t { neither, near, far };

    [[nodiscard]] std::vector<Side> sides_of(PlaceId from, PlaceId to) const;

    /// For each place that can be got to from `first`, the one before it; `no_place` for the rest.
    template <class IsBarred>
    [[nodiscard]] std::vector<PlaceId> flood(PlaceId first, EntityId gate,
                                             IsBarred is_barred) const;

    [[nodiscard]] PlaceId place_of(const Node& node) const;
    void look_at(const GatePassage& passage, std::set<Guard>& guards) const;
    /// What guards a button or key guards all that those do.
    void add_indirect(std::set<Guard>& guards) const;

    const Explorer& explorer_;
    const SearchContext& context_;
    ForwardLinks links_;
    std::vector<ZoneId> floors_;  ///< Zones that are connected by plain walking.
    std::vector<GatePassage> passages_;
    std::vector<std::size_t>
        marks_of_unlockers_;  ///< Past the last mark for an unlocker that is none.
    std::vector<PlaceId> places_of_marks_;
};

}  // namespace strafelab
