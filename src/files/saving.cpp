#include "files/saving.hpp"

#include "files/failure.hpp"

#include <fstream>
#include <random>

namespace strafelab {
namespace {

namespace fs = std::filesystem;

/// What saving to `file` really replaces: a link is followed, and kept.
fs::path target_of(const fs::path& file) {
    if (file.empty()) {
        throw Error("expected the name of a file to write, found none");
    }
    std::error_code error;
    const fs::path target = fs::weakly_canonical(file, error);
    const fs::file_status status = fs::status(file, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        fail_on(file, "cannot be written: it is not a plain file");
    }
    return target.empty() ? file : target;
}

fs::path write_beside(const fs::path& file, std::string_view bytes) {
    fs::path temporary = target_of(file);
    temporary += "." + std::to_string(std::random_device{}()) + ".tmp";
    std::ofstream stream{temporary, std::ios::binary};
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (stream) {
        stream.close();
    }
    if (!stream) {
        const std::string cause = last_system_error();
        std::error_code ignored;
        fs::remove(temporary, ignored);
        fail_on(file, "cannot be written: " + cause);
    }
    return temporary;
}

}  // namespace

void write_file(const fs::path& file, std::string_view bytes) {
    const fs::path temporary = write_beside(file, bytes);
    std::error_code error;
    fs::rename(temporary, target_of(file), error);
    if (error) {
        fail_on(file, "cannot be replaced: " + error.message() + "; the new text is in " +
                          temporary.string());
    }
}

void require_writable(const fs::path& file, std::string_view extension) {
    std::error_code ignored;
    const std::string found = lowered(file.extension().string());
    for (const std::string_view kind : {".map", ".cfg", ".csv", ".json", ".png"}) {
        if (found == kind && kind != extension && fs::exists(file, ignored)) {
            fail_on(file, "will not be replaced by a " + std::string{extension} + " file");
        }
    }
    fs::remove(write_beside(file, ""), ignored);
}

bool is_there(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

fs::path unused_name(const fs::path& stem, std::string_view tail) {
    fs::path name = stem.string() + std::string{tail};
    for (int number = 2; is_there(name); ++number) {
        name = stem.string() + "-" + std::to_string(number) + std::string{tail};
    }
    return name;
}

std::optional<fs::path> keep_aside(const fs::path& file) {
    const fs::path name = unused_name(file.string() + ".unreadable", "");
    std::error_code error;
    fs::rename(file, name, error);
    return error ? std::nullopt : std::optional{name};
}

void make_folder_for(const fs::path& file) {
    std::error_code ignored;  // Writing the file will say what is wrong.
    fs::create_directories(file.parent_path(), ignored);
}

}  // namespace strafelab
