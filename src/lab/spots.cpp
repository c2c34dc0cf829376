#include "lab/spots.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace strafelab {

void Spots::save(SavedSpot spot) {
    constexpr std::size_t longest_name = 24;
    if (spot.name.size() > longest_name) {
        throw Error(fmt::format("a spot's name is up to {} characters", longest_name));
    }
    spot.name = lowered(one_line(spot.name));
    const auto is_taken = [this](const std::string& name) {
        return std::ranges::count(all_, name, &SavedSpot::name) > 0;
    };
    while (spot.name.empty()) {
        const std::string number = std::to_string(++last_number_);
        spot.name = is_taken(number) ? "" : number;
    }
    std::erase_if(all_, [&spot](const SavedSpot& old) { return old.name == spot.name; });
    if (all_.size() == most) {
        const auto oldest = std::ranges::find_if(
            all_, [](const SavedSpot& old) { return parse_number<double>(old.name).has_value(); });
        if (oldest == all_.end()) {
            throw Error(fmt::format("{} spots have names already; save over one of them", most));
        }
        all_.erase(oldest);
    }
    current_ = spot.name;
    all_.push_back(std::move(spot));
}

const SavedSpot& Spots::choose(std::string_view name) {
    if (all_.empty()) {
        throw Error("no spot has been saved on this map");
    }
    const auto found =
        std::ranges::find(all_, name.empty() ? current_ : lowered(name), &SavedSpot::name);
    if (found == all_.end()) {
        throw Error("no spot is called " + in_quotes(name));
    }
    current_ = found->name;
    return *found;
}

std::string Spots::earlier_name() const {
    if (all_.empty()) {
        return {};
    }
    const auto current = std::ranges::find(all_, current_, &SavedSpot::name);
    return std::prev(current == all_.begin() ? all_.end() : current)->name;
}

void Spots::carry_to(const std::shared_ptr<const Level>& level, const Settings& settings) {
    for (SavedSpot& spot : all_) {
        spot.game.carry_to(level, settings);
    }
}

}  // namespace strafelab
