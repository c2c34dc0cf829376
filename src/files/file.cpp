#include "files/file.hpp"

#include "base/text.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace strafelab {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(const fs::path& file, const std::string& cause) {
    throw Error(one_line(file.string()) + ": " + cause);
}

std::string last_system_error() {
    return std::generic_category().message(errno);
}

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

std::string read_text_file(const fs::path& file, std::size_t limit_mib) {
    const std::size_t limit = limit_mib << 20U;
    const auto require_within_limit = [&](std::uintmax_t size) {
        if (size > limit) {
            fail_on(file, "is larger than the limit of " + std::to_string(limit_mib) + " MiB");
        }
    };
    std::error_code error;
    if (fs::is_directory(file, error)) {
        fail_on(file, "is a folder, not a file");
    }
    std::ifstream stream{file, std::ios::binary};
    if (!stream) {
        fail_on(file, "cannot be read: " + last_system_error());
    }
    std::string text;
    if (const std::uintmax_t size = fs::file_size(file, error); !error) {
        require_within_limit(size);
        text.reserve(size);
    }
    std::array<char, 16384> chunk{};
    while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
        text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
        require_within_limit(text.size());
    }
    if (stream.bad()) {
        fail_on(file, "cannot be read: " + last_system_error());
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return from_utf16(std::string_view{text}.substr(2), text.front() == '\xFE');
    }
    while (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    }
    return text;
}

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
