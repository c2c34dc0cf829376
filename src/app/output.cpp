#include "app/output.hpp"

namespace strafelab {

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        put(stderr, fmt::format("warning: {}\n", warning));
    }
}

ErrorDisplay& error_display() {
    static ErrorDisplay display = nullptr;
    return display;
}

void print_error(std::string_view message) {
    put(stderr, fmt::format("strafelab: {}\n", message));
    if (error_display() != nullptr) {
        error_display()(message);
    }
}

}  // namespace strafelab
