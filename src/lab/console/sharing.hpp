#pragma once

// Making and following links.

#include <string>
#include <string_view>

namespace strafelab {

class Lab;

/// To the feel that is being played, and on the demo level to the station too.
[[nodiscard]] std::string link_to(const Lab& lab);

/// What the page's address must end with, for a reload to play the same tuning. The game starts
/// with set A, so this is a link to set B while that is played, and otherwise empty.
[[nodiscard]] std::string link_to_resume(const Lab& lab);

/// Plays a link's feel as set B, and saves none of it. What is wrong with it becomes notices.
void follow_link(Lab& lab, std::string_view address);

}  // namespace strafelab
