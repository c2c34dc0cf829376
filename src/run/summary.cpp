#include "run/summary.hpp"

#include "run/directives.hpp"

#include <utility>

namespace strafelab {

RunSummary summary_of(const std::filesystem::path& run_file) {
    std::size_t rows = 0;
    const Run run = scan_run(read_text_file(run_file, run_limit_mib), run_file,
                             [&rows](const Row&) { ++rows; });
    RunSummary summary{run.map, run.map_hash};

    // The tick rate may change between any two rows.
    Tuning tuning;
    std::size_t counted = 0;
    const auto count_up_to = [&](std::size_t row) {
        summary.seconds += static_cast<double>(row - std::exchange(counted, row)) *
                           double{tick_length(tuning.settings)};
    };
    for (const Directive& directive : run.directives) {
        if (is_about_cvars(directive)) {
            count_up_to(directive.row);
            apply_to_cvars(directive, tuning);
        }
    }
    count_up_to(rows);
    return summary;
}

}  // namespace strafelab
