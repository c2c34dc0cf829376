#pragma once

#include "cvars/script.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

namespace strafelab {

struct JsonStatement {
    Words words;
    std::size_t line = 0;
};

/// An exported tuning as the .cfg statements that mean the same. Its keys may come in any order.
/// Throws `Error` with `source` and the line.
[[nodiscard]] std::vector<JsonStatement> statements_of_json(std::string_view text,
                                                            std::string_view source);

}  // namespace strafelab
