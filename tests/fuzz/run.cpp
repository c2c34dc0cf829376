// Any text is refused with an `Error`, or gives a run that can be played, written and read back.

#include "run/levels.hpp"
#include "run/playback.hpp"

#include <strafelab/error.hpp>

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace strafelab;
    static const Level level = open_level(read_map_text(std::nullopt), Purpose::simulate);
    Run run;
    try {
        run = parse_run({bytes, size}, "fuzz.csv");
        run.map.reset();
        simulate(run, level);
    } catch (const Error&) {
        return 0;
    }
    if (!run.rows.empty() && first_difference(parse_run(run_text(run), "fuzz.csv"), level)) {
        std::abort();
    }
    return 0;
}
