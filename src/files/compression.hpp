#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

// Each gives exactly `size` bytes, or none if the stream is faulty or ends early. The caller bounds
// `size`. In a build without STRAFELAB_UNPACK they throw an `Error` that names `source`.

/// A raw deflate stream, as in a zip archive.
[[nodiscard]] std::optional<std::string> inflate(std::string packed, std::size_t size,
                                                 std::string_view source);

/// Five bytes of properties and then a raw LZMA stream, with or without an end mark.
[[nodiscard]] std::optional<std::string> unpack_lzma(std::string_view packed, std::size_t size,
                                                     std::string_view source);

}  // namespace strafelab
