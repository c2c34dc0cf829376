#pragma once

// What comes into the lab from outside and goes out of it: links, and files that are dropped.

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace strafelab {

class Lab;

/// To the feel that is being played, and on the demo level to the station too.
[[nodiscard]] std::string link_to(const Lab& lab);

/// Plays a link's feel as set B, and saves none of it. What is wrong with it becomes notices.
void follow_link(Lab& lab, std::string_view address);

/// Runs the configs, opens the map or offers a list of several, and watches the first run.
void open_dropped(Lab& lab, std::span<const std::filesystem::path> files);

}  // namespace strafelab
