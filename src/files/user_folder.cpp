#include "files/saving.hpp"

#include <cstdlib>
#include <utility>

namespace strafelab {

std::filesystem::path default_profile_folder() {
    for (const auto& [variable, below] : {std::pair{"XDG_CONFIG_HOME", ""},
#ifdef _WIN32
                                          {"APPDATA", ""},
#endif
                                          {"HOME", ".config"}}) {
        const char* const value = std::getenv(variable);
        if (value != nullptr && std::filesystem::path{value}.is_absolute()) {
            return std::filesystem::path{value} / below / "strafelab";
        }
    }
    return ".strafelab";
}

}  // namespace strafelab
