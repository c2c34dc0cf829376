#pragma once

// Argument checks that keep a caller's mistakes out of the library, and `guarded`, which keeps
// exceptions out of the caller.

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

/// Checks the out-parameter for a new handle, and sets it to null until the handle exists.
template <class Handle>
Handle*& cleared(Handle** handle, const char* name) {
    return present(handle, name) = nullptr;
}

// No struct has grown yet. When one does, these two must still accept its original size.

void require_size(std::size_t size, std::size_t known, const char* name);
void require_known(const void* fields, std::size_t size, std::size_t known, const char* name);

/// Checks an input struct. A later release's larger struct is accepted if its new fields are zero.
template <class Struct>
const Struct& given(const Struct* pointer, const char* name) {
    if (present(pointer, name).size != sizeof(Struct)) [[unlikely]] {
        require_known(pointer, pointer->size, sizeof(Struct), name);
    }
    return *pointer;
}

/// Checks an output struct. The caller must keep its `size`, and any fields of a later release.
template <class Struct>
Struct& wanted(Struct* pointer, const char* name) {
    if (present(pointer, name).size != sizeof(Struct)) [[unlikely]] {
        require_size(pointer->size, sizeof(Struct), name);
    }
    return *pointer;
}

}  // namespace strafelab::capi
