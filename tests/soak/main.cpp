// Usage: strafelab_soak [scenes] [MILLIONS_OF_TICKS [FIRST_SEED]]

#include "base/text.hpp"
#include "soak/trial.hpp"

#include <iostream>
#include <span>

int main(int argc, char** argv) {
    using namespace strafelab;
    const bool plays_scenes = argc > 1 && std::string_view{argv[1]} == "scenes";
    const std::span arguments =
        std::span{argv, static_cast<std::size_t>(argc)}.subspan(plays_scenes ? 1 : 0);
    const auto number = [&](std::size_t index, double fallback) {
        return index < arguments.size() ? parse_number<double>(arguments[index]).value_or(-1.0)
                                        : fallback;
    };
    if (number(1, 1) <= 0.0 || number(2, 0) < 0.0 || number(2, 0) > 4e9) {
        std::cerr << "usage: strafelab_soak [scenes] [MILLIONS_OF_TICKS [FIRST_SEED]]\n";
        return 2;
    }
    const auto first = static_cast<std::uint32_t>(number(2, 0));
    std::uint64_t ticks = 0;
    int faults = 0;
    std::uint32_t seed = first;
    for (; static_cast<double>(ticks) < 1e6 * number(1, 100); ++seed) {
        const test::TrialResult result = plays_scenes    ? test::random_scene_trial(seed)
                                         : seed % 2 == 0 ? test::random_trial(seed)
                                                         : test::random_machine_trial(seed);
        ticks += result.ticks;
        if (!result.fault.empty()) {
            ++faults;
            std::cout << "seed " << seed << ", tick " << result.ticks << ": " << result.fault
                      << '\n';
        }
    }
    std::cout << ticks << " ticks in " << seed - first << " worlds, " << faults << " faults\n";
    return faults == 0 ? 0 : 1;
}
