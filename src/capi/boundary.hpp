#pragma once

// What keeps a caller's mistakes out of the library, and exceptions out of the caller.

#include <strafelab/error.hpp>
#include <strafelab/strafelab.h>

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab::capi {

/// Keeps the message for `strafelab_error`, and returns the status.
strafelab_status report(strafelab_status status, std::string_view message) noexcept;

/// The same for the exception that is being handled.
strafelab_status report_exception() noexcept;

/// The body of every function that can fail.
template <class Work>
strafelab_status guarded(Work work) noexcept {
    try {
        work();
        return STRAFELAB_OK;
    } catch (...) {
        return report_exception();
    }
}

/// Throws `Error` with "NAME CAUSE".
[[noreturn]] void refuse(const char* name, const char* cause);

inline void require(bool holds, const char* name, const char* cause) {
    if (!holds) [[unlikely]] {
        refuse(name, cause);
    }
}

template <class Thing>
Thing& present(Thing* pointer, const char* name) {
    require(pointer != nullptr, name, "is null");
    return *pointer;
}

inline float finite(float number, const char* name) {
    require(std::isfinite(number), name, "is not a finite number");
    return number;
}

[[nodiscard]] std::string_view text_of(const char* text, const char* name);
[[nodiscard]] std::string_view bytes_of(const void* bytes, std::size_t length, const char* name);
[[nodiscard]] std::string lines_of(const std::vector<std::string>& lines);

/// Where a new handle goes. It is null until there is one.
template <class Handle>
Handle*& cleared(Handle** handle, const char* name) {
    return present(handle, name) = nullptr;
}

// No struct has grown yet. When one does, these two must go on taking its first size.

void require_size(std::size_t size, std::size_t known, const char* name);
void require_known(const void* fields, std::size_t size, std::size_t known, const char* name);

/// A struct to read. A later release's will do, if all that is new in it is zero.
template <class Struct>
const Struct& given(const Struct* pointer, const char* name) {
    if (present(pointer, name).size != sizeof(Struct)) [[unlikely]] {
        require_known(pointer, pointer->size, sizeof(Struct), name);
    }
    return *pointer;
}

/// A struct to fill in. Its `size` must stay, and so must what a later release has added.
template <class Struct>
Struct& wanted(Struct* pointer, const char* name) {
    if (present(pointer, name).size != sizeof(Struct)) [[unlikely]] {
        require_size(pointer->size, sizeof(Struct), name);
    }
    return *pointer;
}

}  // namespace strafelab::capi
