#pragma once

#include "files/file.hpp"
#include "files/saving.hpp"

#include <cstdio>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

namespace strafelab::test {

inline const std::filesystem::path source_folder{STRAFELAB_SOURCE};

/// Reference runs and other authors' maps, which are not part of the project.
inline const std::filesystem::path shared_folder{STRAFELAB_SHARED};

/// If not, prints the words that make ctest count the test as skipped.
inline bool has_shared_data() {
    const bool found = std::filesystem::exists(shared_folder / "reference");
    if (!found) {
        std::printf("Skipped: no reference data in %s\n", shared_folder.string().c_str());
    }
    return found;
}

class TempFolder {
public:
    TempFolder() { std::filesystem::create_directories(path_); }
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

    std::filesystem::path write(const std::string& name, std::string_view text) {
        std::filesystem::create_directories((path_ / name).parent_path());
        write_file(path_ / name, text);
        return path_ / name;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        return read_text_file(path_ / name, 64);
    }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("strafelab test " + std::to_string(std::random_device{}()));
};

}  // namespace strafelab::test
