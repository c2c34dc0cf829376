#include "files/archive.hpp"

#include "files/failure.hpp"
#include "files/file.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <utility>

namespace strafelab {
namespace {

/// Archives inside an archive are held in memory.
constexpr std::size_t inner_limit_mib = 1024;

ArchiveBytes archive_in_memory(const std::filesystem::path& name, std::string bytes) {
    const std::size_t size = bytes.size();
    return {name, size, [all = std::move(bytes)](std::uint64_t offset, std::size_t length) {
                return all.substr(static_cast<std::size_t>(offset), length);
            }};
}

}  // namespace

ArchiveBytes archive_on_disk(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        fail_on(file, "cannot be read: " + error.message());
    }
    return {file, size, [file](std::uint64_t offset, std::size_t length) {
                std::ifstream stream{file, std::ios::binary};
                if (!stream) {
                    fail_on(file, "cannot be read: " + last_system_error());
                }
                std::string bytes(length, '\0');
                stream.seekg(static_cast<std::streamoff>(offset));
                stream.read(bytes.data(), static_cast<std::streamsize>(length));
                bytes.resize(static_cast<std::size_t>(stream.gcount()));
                return bytes;
            }};
}

void require_small_directory(const ArchiveBytes& archive, std::uint64_t length) {
    if (length > directory_limit_mib << 20U) {
        fail_on(archive.name, "its directory is larger than the limit of " +
                                  std::to_string(directory_limit_mib) + " MiB");
    }
}

Archive::Archive(const std::filesystem::path& file) : Archive(archive_on_disk(file)) {}

Archive::Archive(const std::filesystem::path& name, std::string bytes)
    : Archive(archive_in_memory(name, std::move(bytes))) {}

Archive::Archive(ArchiveBytes bytes)
    : bytes_(std::move(bytes)), is_pak_(bytes_.piece(0, 4) == "PACK") {
    constexpr std::uint64_t limit_gib = 4;
    std::uint64_t allowance = limit_gib << 30U;
    for (ArchiveEntry& entry : is_pak_ ? read_pak_directory(bytes_) : read_zip_directory(bytes_)) {
        if (entry.size > allowance) {
            fail_on(bytes_.name,
                    "unpacks to more than the limit of " + std::to_string(limit_gib) + " GiB");
        }
        allowance -= entry.size;
        inner_size_ += file_type_by_name(entry.name) == FileType::archive ? entry.size : 0;
        const bool is_folder = entry.name.ends_with('/') || entry.name.ends_with('\\');
        const std::string name = inner_name(entry.name).value_or("");
        // macOS adds a twin of each file, for its attributes.
        if (!is_folder && !name.empty() && !name.starts_with("__MACOSX/")) {
            entry.name = name;
            entries_.insert_or_assign(lowered(name), std::move(entry));
        }
    }
}

const ArchiveEntry* Archive::find(const Name& name) const {
    const auto found = entries_.find(lowered(inner_name(name.string()).value_or("")));
    return found == entries_.end() ? nullptr : &found->second;
}

std::string Archive::bytes(const Name& name, std::size_t limit_mib) const {
    const ArchiveEntry* const entry = find(name);
    if (entry == nullptr) {
        fail_on(bytes_.name, "has no file " + in_quotes(name.generic_string()));
    }
    require_within_limit(bytes_.name / name, entry->size, limit_mib);
    return is_pak_ ? read_pak_entry(bytes_, *entry) : read_zip_entry(bytes_, *entry);
}

std::vector<std::string> Archive::list(const Name& folder) const {
    std::vector<std::string> names;
    if (const std::optional<std::string> plain = inner_name(lowered(folder.string()))) {
        for (auto at = entries_.lower_bound(*plain);
             at != entries_.end() && at->first.starts_with(*plain); ++at) {
            if (is_directly_in(at->first, *plain)) {
                names.push_back(at->second.name);
            }
        }
    }
    return names;
}

std::vector<std::string> Archive::names_of(FileType type) const {
    std::vector<std::string> names;
    for (const auto& [key, entry] : entries_) {
        if (file_type_by_name(key) == type) {
            names.push_back(entry.name);
        }
    }
    return names;
}

std::vector<std::string> Archive::maps() const {
    std::vector<std::string> maps = names_of(FileType::compiled_map);
    if (maps.empty()) {
        maps = names_of(FileType::map_source);
        std::ranges::move(names_of(FileType::vmf), std::back_inserter(maps));
    }
    std::string first_fault;
    for (const std::string& inner : inner_archives()) {
        try {
            for (const std::string& map : open_inner(inner)->maps()) {
                maps.push_back(std::string{inner}.append("/").append(map));
            }
        } catch (const Error& error) {
            first_fault = first_fault.empty() ? error.what() : first_fault;
        }
    }
    if (maps.empty()) {
        maps = names_of(FileType::gltf);
        std::ranges::move(names_of(FileType::obj), std::back_inserter(maps));
    }
    if (maps.empty() && !first_fault.empty()) {
        throw Error(first_fault);
    }
    return maps;
}

std::vector<std::string> Archive::inner_archives() const {
    return is_inner_ ? std::vector<std::string>{} : names_of(FileType::archive);
}

std::shared_ptr<Archive> Archive::open_inner(const Name& name) const {
    if (inner_size_ > std::uint64_t{inner_limit_mib} << 20U) {
        fail_on(bytes_.name, "the archives inside it pass the limit of " +
                                 std::to_string(inner_limit_mib) + " MiB in all");
    }
    auto inner = std::make_shared<Archive>(bytes_.name / name, bytes(name, inner_limit_mib));
    inner->is_inner_ = true;
    return inner;
}

}  // namespace strafelab
