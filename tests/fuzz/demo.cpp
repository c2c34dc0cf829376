// Any bytes are refused with an `Error`, or give a demo that can be converted, watched and
// followed. The first byte chooses the file's ending.

#include "run/demos/follow.hpp"
#include "run/demos/path.hpp"
#include "run/highlights.hpp"
#include "run/levels.hpp"

#include <strafelab/error.hpp>

#include <array>
#include <tuple>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace strafelab;
    constexpr std::array names{"a.dem", "a.qwd", "a.mvd", "a.dm2", "a.dm_68", "a.dm_73", "a.dm_91"};
    static const auto level =
        std::make_shared<const Level>(open_level(read_map_text(std::nullopt), Purpose::simulate));
    if (size == 0) {
        return 0;
    }
    Demo demo;
    try {
        demo = parse_demo({bytes + 1, size - 1},
                          names[static_cast<unsigned char>(bytes[0]) % names.size()]);
    } catch (const Error&) {
        return 0;
    }
    DemoPart& part = demo.parts[choose_part(demo, {})];
    part.frames.resize(std::min<std::size_t>(part.frames.size(), 6));
    std::ignore = parse_run(run_text(run_of(demo, part, "a.bsp")), "a.csv");
    std::ignore = highlights_of(timeline_of(demo, part, level).track());
    part.frames.resize(2);
    std::ignore = follow_demo(part, demo.format, part.tuning.settings, nullptr);
    return 0;
}
