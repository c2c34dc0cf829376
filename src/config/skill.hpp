#pragma once

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace strafelab {

/// What a player is allowed to do. Each includes those before it. See docs/routes.md.
enum class Skill : std::uint8_t { walk, jump, strafe, rocket };

constexpr std::array<std::string_view, 4> skill_names{"walk", "jump", "strafe", "rocket"};

[[nodiscard]] constexpr std::string_view name_of(Skill skill) {
    return skill_names[static_cast<std::size_t>(skill)];
}

/// Throws `Error`.
[[nodiscard]] inline Skill skill_named(std::string_view name) {
    const auto index = static_cast<std::size_t>(std::ranges::find(skill_names, lowered(name)) -
                                                skill_names.begin());
    if (index == skill_names.size()) {
        throw Error("expected the skill walk, jump, strafe or rocket, found " + in_quotes(name));
    }
    return static_cast<Skill>(index);
}

}  // namespace strafelab
