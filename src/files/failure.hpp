#pragma once

// Error messages about files, whether they are on disk or in an archive.

#include "base/text.hpp"

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>

namespace strafelab {

[[noreturn]] inline void fail_on(const std::filesystem::path& file, const std::string& cause) {
    throw Error(one_line(file.string()) + ": " + cause);
}

[[noreturn]] inline void fail_to_find(const std::filesystem::path& file) {
    fail_on(file, "cannot be read: " + std::generic_category().message(ENOENT));
}

[[noreturn]] inline void fail_to_unpack(const std::filesystem::path& file) {
    fail_on(file, "is compressed, and strafelab was built without STRAFELAB_UNPACK");
}

[[nodiscard]] inline std::string last_system_error() {
    return std::generic_category().message(errno);
}

inline void require_within_limit(const std::filesystem::path& file, std::uintmax_t size,
                                 std::size_t limit_mib) {
    if (size > std::uintmax_t{limit_mib} << 20U) {
        fail_on(file, "is larger than the limit of " + std::to_string(limit_mib) + " MiB");
    }
}

}  // namespace strafelab
