#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace strafelab {

/// What the program around the lab does for it.
struct Host {
    std::string page = "strafelab.html";  ///< The address that links begin with.
    std::function<void(const std::string&)> copy = [](const std::string&) {};
    std::size_t threads = 0;  ///< For searching; 0 is one for each core.

    // Set where the player's own files have no paths, and so go in and out by these.
    std::function<void()> pick_files;
    std::function<void(const std::string& name, std::string_view bytes)> download;
};

}  // namespace strafelab
