#pragma once

#include <stdexcept>

namespace strafelab {

/// Bad input. `what()` is one line for a person to read, and starts with `file:line:` where the
/// input has a place. Only loading and building throw it; a tick never throws.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace strafelab
