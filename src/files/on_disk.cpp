// The sources that read the disk.

#include "files/failure.hpp"
#include "files/files.hpp"

#include <array>
#include <fstream>
#include <utility>

namespace strafelab {
namespace {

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

    [[nodiscard]] bool same_file(const Name& a, const Name& b) const override {
        std::error_code ignored;
        return std::filesystem::equivalent(a, b, ignored);
    }
};

class Folder final : public FileSource {
public:
    explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

    [[nodiscard]] bool has(const Name& name) const override {
        std::error_code ignored;
        return stays_inside(name) && std::filesystem::is_regular_file(path_of(name), ignored);
    }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        if (!stays_inside(name)) {
            fail_on(name, "is outside the folder " + one_line(root_.string()));
        }
        return disk_.bytes(path_of(name), limit_mib);
    }

    [[nodiscard]] bool same_file(const Name& a, const Name& b) const override {
        return disk_.same_file(path_of(a), path_of(b));
    }

private:
    static bool stays_inside(const Name& name) {
        const Name plain = name.lexically_normal();
        return !plain.has_root_path() && (plain.empty() || *plain.begin() != "..");
    }

    [[nodiscard]] std::filesystem::path path_of(const Name& name) const {
        return root_ / name.lexically_normal();
    }

    std::filesystem::path root_;
    Disk disk_;
};

}  // namespace

Files Files::disk() {
    return Files{std::make_shared<Disk>()};
}

Files Files::folder(std::filesystem::path root) {
    return Files{std::make_shared<Folder>(std::move(root))};
}

}  // namespace strafelab
