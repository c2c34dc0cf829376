#include "files/file.hpp"

#include "files/files.hpp"

#include <cstdint>

namespace strafelab {

std::string read_text_file(const std::filesystem::path& file, std::size_t limit_mib) {
    return Files::disk().text(file, limit_mib);
}

std::string text_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;  // FNV-1a.
    for (const char c : text) {
        hash = c == '\r' ? hash : (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
    }
    std::string digits(16, '0');
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash >>= 4U) {
        *digit = "0123456789abcdef"[hash & 0xFU];
    }
    return digits;
}

}  // namespace strafelab
