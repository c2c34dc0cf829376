#pragma once

// Compressed streams. In a build without STRAFELAB_UNPACK, each of these throws an `Error` that
// names `source`.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

/// Five bytes of properties and then a raw LZMA stream, with or without an end mark. Gives exactly
/// `size` bytes, or none if the stream is faulty or ends early. The caller bounds `size`.
[[nodiscard]] std::optional<std::string> unpack_lzma(std::string_view packed, std::size_t size,
                                                     std::string_view source);

/// A whole .bz2 file. Throws `Error` if it is damaged, or unpacks to more than `limit_mib`.
[[nodiscard]] std::string unpack_bzip2(std::string_view packed, std::size_t limit_mib,
                                       std::string_view source);

}  // namespace strafelab
