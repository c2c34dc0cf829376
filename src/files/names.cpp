#include "base/text.hpp"
#include "files/file.hpp"

#include <algorithm>

namespace strafelab {

std::optional<std::string> inner_name(std::string_view name) {
    constexpr std::size_t longest = 1024;
    constexpr std::string_view forbidden{":\0", 2};
    if (name.size() > longest || name.find_first_of("/\\") == 0 ||
        name.find_first_of(forbidden) != std::string_view::npos) {
        return std::nullopt;
    }
    std::string plain;
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        name.remove_prefix(std::min(part.size() + 1, name.size()));
        if (part == ".." && !plain.empty()) {
            const std::size_t slash = plain.rfind('/');
            plain.erase(slash == std::string::npos ? 0 : slash);
        } else if (part.find_first_not_of(". ") != std::string_view::npos) {
            plain.append(plain.empty() ? "" : "/").append(part);
        } else if (!part.empty() && part != ".") {
            return std::nullopt;  // Windows reads ".. " as "..".
        }
    }
    return plain;
}

bool is_directly_in(std::string_view name, std::string_view folder) {
    const std::size_t slash = name.rfind('/');
    return name.substr(0, slash == std::string_view::npos ? 0 : slash) == folder;
}

std::string extension_of(const std::filesystem::path& file) {
    return lowered(file.extension().string());
}

}  // namespace strafelab
