#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

namespace strafelab {

/// Notices when a file has been saved. It looks at the path and not at the open file, so an editor
/// that saves by renaming is seen too.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path file)
        : file_(std::move(file)), seen_(stamp()), reported_(seen_) {}

    /// True once for each change, when the file has stayed the same for a moment.
    bool changed_after(double seconds) {
        constexpr double interval = 0.05;
        waited_ += seconds;
        if (waited_ < interval) {
            return false;
        }
        waited_ = 0.0;
        const Stamp before = std::exchange(seen_, stamp());
        return seen_ == before && std::exchange(reported_, seen_) != seen_;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] Stamp stamp() const {
        std::error_code ignored;
        return {std::filesystem::last_write_time(file_, ignored),
                std::filesystem::file_size(file_, ignored)};
    }

    std::filesystem::path file_;
    Stamp seen_;
    Stamp reported_;
    double waited_ = 0.0;
};

}  // namespace strafelab
