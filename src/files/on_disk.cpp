// The sources that read the disk.

#include "files/failure.hpp"
#include "files/file.hpp"
#include "files/files.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace strafelab {
namespace {

/// What is in a folder, by name in lower case.
using Listing = std::map<std::string, std::filesystem::path>;

Listing listing_of(const std::filesystem::path& folder) {
    Listing listing;
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder / ".", error};
         !error && entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
        const std::filesystem::path name = entry->path().filename();
        std::filesystem::path& kept = listing[lowered(name.string())];
        // Of names that differ only in case, choose the same one on every system.
        kept = std::max(kept, folder / name);
    }
    return listing;
}

class Disk final : public FileSource {
public:
    [[nodiscard]] bool has(const Name& name) const override {
        std::error_code ignored;
        return std::filesystem::exists(name, ignored);
    }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        std::error_code error;
        if (std::filesystem::is_directory(name, error)) {
            fail_on(name, "is a folder, not a file");
        }
        std::ifstream stream{name, std::ios::binary};
        if (!stream) {
            fail_on(name, "cannot be read: " + last_system_error());
        }
        std::string all;
        if (const std::uintmax_t size = std::filesystem::file_size(name, error); !error) {
            require_within_limit(name, size, limit_mib);
            all.reserve(static_cast<std::size_t>(size));
        }
        std::array<char, 16384> chunk{};
        while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
            all.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
            require_within_limit(name, all.size(), limit_mib);
        }
        if (stream.bad()) {
            fail_on(name, "cannot be read: " + last_system_error());
        }
        return all;
    }

    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override {
        std::vector<std::string> names;
        for (const auto& entry : listing_of(folder)) {
            if (std::error_code ignored; std::filesystem::is_regular_file(entry.second, ignored)) {
                names.push_back(entry.second.string());
            }
        }
        return names;
    }

    [[nodiscard]] bool same_file(const Name& a, const Name& b) const override {
        std::error_code ignored;
        return std::filesystem::equivalent(a, b, ignored);
    }
};

class Folder final : public FileSource {
public:
    explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

    [[nodiscard]] bool has(const Name& name) const override {
        const std::optional<std::filesystem::path> path = find(name);
        std::error_code ignored;
        return path && std::filesystem::is_regular_file(*path, ignored);
    }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        const std::optional<std::string> plain = inner_name(name.string());
        if (!plain) {
            fail_on(name, "is outside the folder " + one_line(root_.string()));
        }
        return disk_.bytes(find(name).value_or(root_ / *plain), limit_mib);
    }

    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override {
        std::vector<std::string> names;
        if (const std::optional<std::filesystem::path> path = find(folder)) {
            const Name plain = inner_name(folder.string()).value_or("");
            for (const std::string& file : disk_.list(*path)) {
                names.push_back((plain / Name{file}.filename()).generic_string());
            }
        }
        return names;
    }

    [[nodiscard]] bool same_file(const Name& a, const Name& b) const override {
        return disk_.same_file(find(a).value_or(""), find(b).value_or(""));
    }

    [[nodiscard]] std::optional<std::filesystem::path> find(const Name& name) const {
        const std::optional<std::string> plain = inner_name(name.string());
        if (!plain) {
            return std::nullopt;
        }
        if (disk_.has(root_ / *plain)) {
            return root_ / *plain;
        }
        std::filesystem::path path = root_;
        for (const Name& part : Name{lowered(*plain)}) {
            const auto [listing, is_new] = listings_.try_emplace(path);
            if (is_new) {
                listing->second = listing_of(path);
            }
            const auto found = listing->second.find(part.string());
            if (found == listing->second.end()) {
                return std::nullopt;
            }
            path = found->second;
        }
        return path;
    }

private:
    std::filesystem::path root_;
    Disk disk_;
    mutable std::map<std::filesystem::path, Listing> listings_;  ///< Each folder is read once.
};

class ClosedFolder final : public FileSource {
public:
    explicit ClosedFolder(const std::filesystem::path& root)
        : root_(real_path(root / ".")), open_(root_) {}

    [[nodiscard]] bool has(const Name& name) const override {
        return open_.has(name) && !leads_out(name);
    }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        if (leads_out(name)) {
            fail_on(name, "is outside the folder " + one_line(root_.string()));
        }
        return open_.bytes(name, limit_mib);
    }

    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override {
        return leads_out(folder) ? std::vector<std::string>{} : open_.list(folder);
    }

private:
    static std::filesystem::path real_path(const std::filesystem::path& path) {
        std::error_code ignored;
        return std::filesystem::canonical(path, ignored);
    }

    [[nodiscard]] bool leads_out(const Name& name) const {
        const std::optional<std::filesystem::path> path = open_.find(name);
        const std::filesystem::path inside =
            real_path(path.value_or(root_)).lexically_relative(root_);
        return inside.empty() || *inside.begin() == "..";
    }

    std::filesystem::path root_;
    Folder open_;
};

}  // namespace

std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& root,
                                                      const Files::Name& name) {
    return Folder{root}.find(name);
}

Files Files::disk() {
    return Files{std::make_shared<Disk>()};
}

Files Files::closed_folder(const std::filesystem::path& root) {
    return Files{std::make_shared<ClosedFolder>(root)};
}

Files Files::folder(std::filesystem::path root) {
    return Files{std::make_shared<Folder>(std::move(root))};
}

}  // namespace strafelab
