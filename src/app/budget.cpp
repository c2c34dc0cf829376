#include "app/budget.hpp"

#include "app/output.hpp"

#include <csignal>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace strafelab {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has nothing else.
volatile std::sig_atomic_t was_interrupted = 0;

}  // namespace

Budget::Budget(const Options::Search& options, double usual_seconds)
    : most_ticks_(options.ticks), most_seconds_(options.seconds.value_or(usual_seconds)),
      is_given_(options.ticks || options.seconds), has_terminal_(isatty(2) != 0) {
    std::ignore = std::signal(SIGINT, [](int /*signal*/) { was_interrupted = 1; });
}

Budget::~Budget() {
    std::ignore = std::signal(SIGINT, SIG_DFL);
}

double Budget::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

std::string Budget::spent() const {
    return fmt::format("{:.1f} s and {:.1f} million ticks", seconds(),
                       static_cast<double>(ticks_) / 1e6);
}

bool Budget::was_cut_short() {
    return was_interrupted != 0;
}

bool Budget::is_spent() const {
    return was_interrupted != 0 ||
           (most_ticks_ ? ticks_ >= *most_ticks_ : seconds() >= most_seconds_);
}

bool Budget::is_progress_due() const {
    return has_terminal_ && seconds() > shown_at_ + 0.2;
}

void Budget::show(const std::string& progress) {
    if (has_terminal_) {
        const std::string line = progress.empty() ? "" : spent() + ": " + progress;
        put(stderr, fmt::format("\r{:<{}}\r", line, shown_length_));
        shown_at_ = seconds();
        shown_length_ = line.size();
    }
}

}  // namespace strafelab
