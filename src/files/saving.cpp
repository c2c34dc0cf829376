#include "files/saving.hpp"

#include "files/failure.hpp"
#include "files/file.hpp"
#include "files/files.hpp"

#include <algorithm>
#include <fstream>
#include <random>
#include <tuple>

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
    if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail_on(file, "cannot be written: it is read-only");
    }
    return target.empty() ? file : target;
}

/// Returns the cause of a failure.
std::optional<std::string> put_bytes(const fs::path& file, std::string_view bytes,
                                     std::ios::openmode mode) {
    std::ofstream stream{file, mode | std::ios::binary};
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (stream) {
        stream.close();
    }
    return stream ? std::nullopt : std::optional{last_system_error()};
}

fs::path write_beside(const fs::path& file, std::string_view bytes) {
    fs::path temporary = target_of(file);
    temporary += "." + std::to_string(std::random_device{}()) + ".tmp";
    if (const auto cause = put_bytes(temporary, bytes, std::ios::trunc)) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        fail_on(file, "cannot be written: " + *cause);
    }
    return temporary;
}

/// Writes the new file completely before it touches the old one.
void replace_file(const fs::path& file, std::string_view bytes,
                  const std::optional<fs::path>& old_goes_to) {
    const fs::path target = target_of(file);
    const fs::path temporary = write_beside(file, bytes);
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
        fs::permissions(temporary, old.permissions() | fs::perms::owner_read, ignored);
    }
    std::error_code error;
    if (old_goes_to) {
        fs::rename(target, *old_goes_to, error);
    }
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
        if (old_goes_to && !is_there(target)) {
            fs::rename(*old_goes_to, target, ignored);
        }
        fail_on(file, "cannot be replaced: " + error.message());
    }
}

/// 0 for a file that is not there.
std::uintmax_t size_on_disk(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? 0 : size;
}

bool holds_other_than(const fs::path& file, std::string_view bytes) {
    const std::uintmax_t size = size_on_disk(file);
    try {
        return size > 0 && (size != bytes.size() ||
                            Files::disk().bytes(file, (bytes.size() >> 20U) + 1) != bytes);
    } catch (const Error&) {
        return true;
    }
}

}  // namespace

std::optional<fs::path> save_file(const fs::path& file, std::string_view bytes,
                                  std::string_view suffix) {
    std::optional<fs::path> kept;
    if (holds_other_than(file, bytes)) {
        kept = unused_name(target_of(file) += suffix, "");
    }
    replace_file(file, bytes, kept);
    return kept;
}

std::string kept_note(const std::optional<fs::path>& kept) {
    return kept ? "; the old file is kept as " + one_line(kept->filename().string()) : "";
}

void write_file(const fs::path& file, std::string_view bytes) {
    replace_file(file, bytes, std::nullopt);
}

bool extend_file(const fs::path& file, std::uintmax_t size, std::string_view bytes) {
    if (size_on_disk(file) != size) {
        return false;
    }
    if (const auto cause = put_bytes(file, bytes, std::ios::app)) {
        std::error_code ignored;
        fs::resize_file(file, size, ignored);
        fail_on(file, "cannot be written: " + *cause);
    }
    return true;
}

void require_writable(const fs::path& file, std::string_view extension) {
    if (extension_of(file) != extension && size_on_disk(file) > 0) {
        fail_on(file, "will not be replaced by a " + std::string{extension} + " file");
    }
    std::error_code ignored;
    fs::remove(write_beside(file, ""), ignored);
}

bool is_there(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

fs::path unused_name(const fs::path& stem, std::string_view tail) {
    fs::path name = fs::path{stem} += tail;
    for (int number = 2; is_there(name); ++number) {
        name = fs::path{stem} += "-" + std::to_string(number) + std::string{tail};
    }
    return name;
}

std::optional<fs::path> keep_aside(const fs::path& file) {
    const fs::path name = unused_name(fs::path{file} += unreadable_suffix, "");
    std::error_code error;
    fs::rename(file, name, error);
    return error ? std::nullopt : std::optional{name};
}

std::vector<fs::path> kept_files_in(const fs::path& folder) {
    std::vector<fs::path> files = files_in(folder);
    std::erase_if(files, [](const fs::path& file) {
        const std::string ending = extension_of(file);
        const std::string unnumbered = ending.substr(0, ending.find('-'));
        return unnumbered != backup_suffix && unnumbered != unreadable_suffix;
    });
    // Of those that are equally old, the one with the higher number is the newer.
    std::ranges::sort(files, std::greater{}, [](const fs::path& file) {
        std::error_code ignored;
        return std::tuple{fs::last_write_time(file, ignored), file.native().size(), file};
    });
    return files;
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        if (extension.empty() || extension_of(entry->path()) == extension) {
            files.push_back(entry->path());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

void move_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (error) {
        fail_on(from, "cannot be moved: " + error.message());
    }
}

void make_folder_for(const fs::path& file) {
    std::error_code ignored;  // Writing the file will say what is wrong.
    fs::create_directories(file.parent_path(), ignored);
}

}  // namespace strafelab
