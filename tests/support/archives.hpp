#pragma once

// Small archives, byte by byte.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strafelab::test {

struct Packed {
    std::string name;
    std::string bytes;
    std::optional<std::string> deflated{};
};

inline std::string little_endian(std::size_t number, unsigned length = 4) {
    std::string bytes;
    for (unsigned i = 0; i < length; ++i, number >>= 8U) {
        bytes += static_cast<char>(number & 0xFFU);
    }
    return bytes;
}

inline std::string pak_of(const std::vector<Packed>& files) {
    std::string body;
    std::string directory;
    for (const Packed& file : files) {
        directory += file.name + std::string(56 - file.name.size(), '\0') +
                     little_endian(12 + body.size()) + little_endian(file.bytes.size());
        body += file.bytes;
    }
    return "PACK" + little_endian(12 + body.size()) + little_endian(directory.size()) + body +
           directory;
}

inline std::string zip_of(const std::vector<Packed>& files) {
    std::string body;
    std::string directory;
    for (const Packed& file : files) {
        std::uint32_t sum = ~0U;
        for (const char byte : file.bytes) {
            sum ^= static_cast<unsigned char>(byte);
            for (int bit = 0; bit < 8; ++bit) {
                sum = sum >> 1U ^ (sum & 1U) * 0xEDB88320U;
            }
        }
        const std::string stored = file.deflated.value_or(file.bytes);
        const std::string fields = little_endian(20) + little_endian(file.deflated ? 8 : 0, 6) +
                                   little_endian(~sum) + little_endian(stored.size()) +
                                   little_endian(file.bytes.size()) +
                                   little_endian(file.name.size());
        directory.append("PK\1\2").append(2, '\0').append(fields).append(10, '\0');
        directory += little_endian(body.size()) + file.name;
        body.append("PK\3\4").append(fields).append(file.name).append(stored);
    }
    return body + directory + "PK\5\6" + little_endian(0) + little_endian(files.size(), 2) +
           little_endian(files.size(), 2) + little_endian(directory.size()) +
           little_endian(body.size(), 6);
}

}  // namespace strafelab::test
