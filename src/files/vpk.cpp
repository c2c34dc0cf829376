#include "files/vpk.hpp"

#include "base/byte_reader.hpp"
#include "files/failure.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

constexpr std::string_view directory_tail = "_dir.vpk";

/// The tree is three nested lists of zero-ended strings, each of which an empty string ends.
class TreeReader {
public:
    explicit TreeReader(std::string_view tree) : rest_(tree) {}

    std::string_view take(std::size_t length) {
        const std::string_view taken =
            ByteReader{rest_}.piece(0, static_cast<std::int64_t>(length));
        rest_.remove_prefix(length);
        return taken;
    }

    /// None at the end of a list. A single space stands for an empty name.
    std::optional<std::string> name() {
        constexpr std::size_t longest = 255;
        const std::size_t length = rest_.substr(0, longest + 1).find('\0');
        if (length == std::string_view::npos) {
            throw Error("it is cut short, or a name in it is longer than 255 bytes");
        }
        const std::string_view text = take(length + 1).substr(0, length);
        return text.empty() ? std::nullopt : std::optional{lowered(text == " " ? "" : text)};
    }

private:
    std::string_view rest_;
};

}  // namespace

bool Vpk::is_directory_name(const std::filesystem::path& file) {
    return lowered(file.filename().string()).ends_with(directory_tail);
}

Vpk::Vpk(ArchiveBytes directory) : directory_(std::move(directory)) {
    constexpr std::uint32_t signature = 0x55AA1234;
    const std::string start = directory_.piece(0, 12);
    const ByteReader header{start};
    if (start.size() < 12 || header.u32(0) != signature || header.u32(4) < 1 || header.u32(4) > 2) {
        fail_on(directory_.name, "is no .vpk directory of version 1 or 2");
    }
    require_small_directory(directory_, header.u32(8));
    const std::uint64_t tree_start = header.u32(4) == 1 ? 12 : 28;
    tree_end_ = tree_start + header.u32(8);
    try {
        read_tree(directory_.piece(std::min(tree_start, directory_.size), header.u32(8)));
    } catch (const Error& error) {
        fail_on(directory_.name, error.what());
    }
}

void Vpk::read_tree(std::string_view tree) {
    constexpr std::size_t record_size = 18;
    TreeReader reader{tree};
    while (const std::optional<std::string> ending = reader.name()) {
        while (const std::optional<std::string> folder = reader.name()) {
            while (const std::optional<std::string> stem = reader.name()) {
                const ByteReader record{reader.take(record_size)};
                std::string name = *folder;
                name.append(name.empty() ? "" : "/").append(*stem);
                name.append(ending->empty() ? "" : ".").append(*ending);
                entries_[name] = {std::string{reader.take(record.u16(4))}, record.u16(6),
                                  record.u32(8), record.u32(12)};
            }
        }
    }
}

const Vpk::Entry* Vpk::find(const Name& name) const {
    const std::optional<std::string> plain = inner_name(name.string());
    const auto found = plain ? entries_.find(lowered(*plain)) : entries_.end();
    return found == entries_.end() ? nullptr : &found->second;
}

std::filesystem::path Vpk::archive_of(const Entry& entry) const {
    std::string name = directory_.name.filename().string();
    name.resize(name.size() - std::min(name.size(), directory_tail.size()));
    const std::string number = std::to_string(entry.archive);
    name.append("_").append(3 - std::min<std::size_t>(number.size(), 3), '0').append(number);
    const std::filesystem::path folder = directory_.name.parent_path();
    name += ".vpk";
    return find_in_any_case(folder, name).value_or(folder / name);
}

bool Vpk::has(const Name& name) const {
    const Entry* const entry = find(name);
    std::error_code ignored;
    return entry != nullptr &&
           (entry->is_in_directory() || std::filesystem::exists(archive_of(*entry), ignored));
}

std::string Vpk::rest_of(const Entry& entry) const {
    const auto read = [&entry](const ArchiveBytes& file, std::uint64_t start) {
        return file.piece(std::min(start + entry.offset, file.size), entry.length);
    };
    return entry.is_in_directory() ? read(directory_, tree_end_)
                                   : read(archive_on_disk(archive_of(entry)), 0);
}

std::string Vpk::bytes(const Name& name, std::size_t limit_mib) const {
    const Entry* const entry = find(name);
    if (entry == nullptr) {
        fail_on(directory_.name, "has no file " + in_quotes(name.generic_string()));
    }
    require_within_limit(directory_.name / name, entry->length, limit_mib);
    const std::string rest = rest_of(*entry);
    if (rest.size() != entry->length) {
        fail_on(directory_.name, in_quotes(name.generic_string()) + " lies past its archive's end");
    }
    return entry->prefix + rest;
}

}  // namespace strafelab
