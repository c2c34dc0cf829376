#include "files/files.hpp"

#include "files/failure.hpp"

#include <array>
#include <cstdint>
#include <set>

namespace strafelab {
namespace {

void append_utf8(std::string& text, std::uint32_t code) {
    const unsigned tail =
        (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    constexpr std::array<std::uint32_t, 4> lead{0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead[tail] | code >> (6 * tail));
    for (unsigned left = tail; left > 0; --left) {
        text += static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3FU));
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    std::string text;
    std::uint32_t high_half = 0;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const std::uint32_t first = static_cast<unsigned char>(bytes[i]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[i + 1]);
        const std::uint32_t unit = big_endian ? first << 8U | second : second << 8U | first;
        if (unit >> 10U == 0x36) {
            high_half = unit & 0x3FFU;
        } else {
            append_utf8(text, unit >> 10U == 0x37 ? 0x10000 + (high_half << 10U | (unit & 0x3FFU))
                                                  : unit);
        }
    }
    return text;
}

}  // namespace

Files Files::then(const Files& later) const& {
    return Files{*this}.then(later);
}

Files Files::then(const Files& later) && {
    sources_.insert(sources_.end(), later.sources_.begin(), later.sources_.end());
    return std::move(*this);
}

std::vector<std::string> Files::list(const Name& folder) const {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const std::shared_ptr<const FileSource>& source : sources_) {
        for (std::string& name : source->list(folder)) {
            if (seen.insert(lowered(name)).second) {
                names.push_back(std::move(name));
            }
        }
    }
    return names;
}

const FileSource* Files::source_of(const Name& name) const {
    for (const std::shared_ptr<const FileSource>& source : sources_) {
        if (source->has(name)) {
            return source.get();
        }
    }
    return nullptr;
}

bool Files::same_file(const Name& a, const Name& b) const {
    const FileSource* const source = source_of(a);
    return source != nullptr && source == source_of(b) && source->same_file(a, b);
}

std::string Files::bytes(const Name& name, std::size_t limit_mib) const {
    if (sources_.empty()) {
        fail_to_find(name);
    }
    // If no source has it, the first one reports why: a folder may be unreadable.
    const FileSource* const source = source_of(name);
    return (source != nullptr ? *source : *sources_.front()).bytes(name, limit_mib);
}

std::string Files::text(const Name& name, std::size_t limit_mib) const {
    return decoded_text(bytes(name, limit_mib));
}

std::string decoded_text(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return from_utf16(std::string_view{bytes}.substr(2), bytes.front() == '\xFE');
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    return bytes;
}

}  // namespace strafelab
