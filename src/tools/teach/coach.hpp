#pragma once

#include "tools/bot/technique.hpp"
#include "tools/teach/jump.hpp"

#include <string>

namespace strafelab {

/// Which part of a jump is advised on.
enum class Focus : std::uint8_t { whole, flight };

/// One sentence on what would have gained most speed. The jump is played again in open air with
/// one thing changed at a time: the take-off, the keys or the mouse.
[[nodiscard]] std::string advice_on(const Jump& jump, const Technique& technique,
                                    const Settings& settings, Focus focus = Focus::whole);

}  // namespace strafelab
