#include "capi/boundary.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <exception>
#include <new>

namespace strafelab::capi {
namespace {

/// A plain array, so that reporting an allocation failure does not allocate, and no destructor runs
/// at thread exit after an engine has unloaded the library.
thread_local std::array<char, 1024> last_error{};

constexpr std::size_t largest_struct = 1024;

}  // namespace

strafelab_status report(strafelab_status status, std::string_view message) noexcept {
    assert(status != STRAFELAB_OK);
    std::size_t length = std::min(message.size(), last_error.size() - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) {
        --length;  // To the start of a character.
    }
    *std::copy_n(message.begin(), length, last_error.begin()) = '\0';
    return status;
}

strafelab_status report_exception() noexcept {
    assert(std::current_exception() != nullptr);
    try {
        throw;
    } catch (const Error& error) {
        return report(STRAFELAB_BAD_INPUT, error.what());
    } catch (const std::bad_alloc&) {
        return report(STRAFELAB_NO_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return report(STRAFELAB_FAILED, error.what());
    } catch (...) {
        return report(STRAFELAB_FAILED, "a collider threw an exception");
    }
}

void refuse(const char* name, const char* cause) {
    assert(name != nullptr && cause != nullptr);
    throw Error(std::string{name} + " " + cause);
}

std::string_view text_of(const char* text, const char* name) {
    return &present(text, name);
}

std::string_view bytes_of(const void* bytes, std::size_t length, const char* name) {
    require(bytes != nullptr || length == 0, name, "is null");
    return {static_cast<const char*>(bytes), length};
}

std::string lines_of(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + '\n';
    }
    return text;
}

void require_size(std::size_t size, std::size_t known, const char* name) {
    assert(known <= largest_struct && known % 4 == 0);
    require(size >= known && size <= largest_struct && size % 4 == 0, name,
            "has a size that is not its sizeof");
}

void require_known(const void* fields, std::size_t size, std::size_t known, const char* name) {
    assert(fields != nullptr);
    require_size(size, known, name);
    require(bytes_of(fields, size, name).find_first_not_of('\0', known) == std::string_view::npos,
            name, "sets a field from a later release");
}

}  // namespace strafelab::capi

uint32_t strafelab_version() {
    return STRAFELAB_RELEASE;
}

const char* strafelab_error() {
    return strafelab::capi::last_error.data();
}
