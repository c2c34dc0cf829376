#pragma once

#include <strafelab/collider.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace strafelab {

/// For each box, the first of all those that it touches, by way of any others.
[[nodiscard]] std::vector<std::size_t> first_touching(std::span<const Box> boxes);

}  // namespace strafelab
