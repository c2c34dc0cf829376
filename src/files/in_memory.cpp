// The sources that need no disk.

#include "files/failure.hpp"
#include "files/file.hpp"
#include "files/files.hpp"

#include <utility>

namespace strafelab {
namespace {

/// `Bytes` is a string that it owns, or a view of one that outlives it.
template <class Bytes>
class Memory final : public FileSource {
public:
    void add(const Name& name, Bytes bytes) { files_.emplace(key_of(name), std::move(bytes)); }

    [[nodiscard]] bool has(const Name& name) const override {
        return files_.contains(key_of(name));
    }

    [[nodiscard]] std::string bytes(const Name& name, std::size_t limit_mib) const override {
        const auto found = files_.find(key_of(name));
        if (found == files_.end()) {
            fail_to_find(name);
        }
        require_within_limit(name, found->second.size(), limit_mib);
        return std::string{found->second};
    }

    [[nodiscard]] std::vector<std::string> list(const Name& folder) const override {
        const std::optional<std::string> plain = inner_name(folder.string());
        std::vector<std::string> names;
        for (const auto& file : files_) {
            if (plain && is_directly_in(file.first, *plain)) {
                names.push_back(file.first);
            }
        }
        return names;
    }

private:
    static std::string key_of(const Name& name) { return name.lexically_normal().generic_string(); }

    std::map<std::string, Bytes> files_;
};

}  // namespace

Files Files::embedded(std::span<const EmbeddedFile> files) {
    const auto source = std::make_shared<Memory<std::string_view>>();
    for (const EmbeddedFile& file : files) {
        source->add(file.name, file.bytes);
    }
    return Files{source};
}

Files Files::memory(std::map<std::string, std::string> files) {
    const auto source = std::make_shared<Memory<std::string>>();
    for (auto& file : files) {
        source->add(file.first, std::move(file.second));
    }
    return Files{source};
}

}  // namespace strafelab
