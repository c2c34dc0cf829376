// Two things that MSVC's runtime does for the program and MinGW's does not.

#include <windows.h>

#include <cwchar>
#include <locale>

extern "C" {
/// cmd leaves *.csv for the program to expand.
int _dowildcard = -1;
}

namespace strafelab {

/// libstdc++ before 12.3 writes a `path` as UTF-8 but reads one in the C locale, which msvcrt.dll
/// cannot set to UTF-8. The linker puts this in place of the `codecvt::do_in` that reads it.
std::codecvt_base::result widen_utf8(const void* facet, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end, wchar_t*& to_next) asm(STRAFELAB_WIDEN);

std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& /*state*/,
                                     const char* from, const char* from_end, const char*& from_next,
                                     wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
    const int written = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                            static_cast<int>(to_end - to));
    from_next = written > 0 ? from_end : from;
    to_next = to + written;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}

}  // namespace strafelab
