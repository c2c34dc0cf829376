#pragma once

// Printing to the terminal.

#include <strafelab/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace strafelab {

/// On a Windows console `fmt::print` throws for text that is not UTF-8, as a map's may be.
inline bool put(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

template <class... Values>
void print_out(fmt::format_string<Values...> format, Values&&... values) {
    if (!put(stdout, fmt::format(format, std::forward<Values>(values)...))) {
        throw Error("cannot write to standard output");
    }
}

/// A map's bytes need not be UTF-8, and JSON's must.
inline void print_json(const nlohmann::ordered_json& json) {
    print_out("{}\n", json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

void print_warnings(const std::vector<std::string>& warnings);
void print_error(std::string_view message);

/// Where `print_error` shows its message as well, when there is no terminal to read it in.
using ErrorDisplay = void (*)(std::string_view message);
[[nodiscard]] ErrorDisplay& error_display();

}  // namespace strafelab
