// Usage: strafelab_bench [BENCHMARK_OPTIONS] [RUN.csv...] [MAP.map...]

#include "suites.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>
#include <span>

namespace {

/// Prints the usual table, and keeps each benchmark's best time for the ratios.
class RatioReporter : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) {
                // CPU time leaves out the machine's other work, but threads need the
                // clock's.
                const std::string name = run.benchmark_name();
                const bool needs_clock = name.starts_with("tick/shared_world");
                const double time =
                    needs_clock ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime();
                double& best = best_.try_emplace(name, time).first->second;
                best = std::min(best, time);
            }
        }
    }

    void print_ratios() const {
        for (const auto& [name, time] : best_) {
            if (name == "tick/ours" || name.starts_with("tick/preset")) {
                print_ratio("tick/jolt", name);
            } else if (name == "tick/tenfold_map") {
                print_ratio(name, "tick/ours");
            } else if (name.starts_with("tick/shared_world") && !name.ends_with(":1")) {
                print_ratio("tick/shared_world/real_time/threads:1", name);
            } else if (name == "mesh/build/ours") {
                print_ratio(name, "mesh/build/bullet");
            } else if (name.ends_with("/tenfold") ||
                       (name.starts_with("mesh/") && name.ends_with("/jolt"))) {
                print_ratio(name, name.substr(0, name.rfind('/')));
            } else if (name.starts_with("mesh/tick/million")) {
                print_ratio(name, "mesh/tick/ten_thousand");
            } else if (name.starts_with("scene/thousand")) {
                print_ratio(name, "scene/one_player");
            } else if (name == "scene/one_player" || name == "movers/hundred_far") {
                print_ratio(name, "movers/cached_step");
            }
        }
    }

private:
    void print_ratio(const std::string& slower, const std::string& faster) const {
        if (best_.contains(slower) && best_.contains(faster)) {
            fmt::print("{:7.2f} = {} over {}  ({:.1f} / {:.1f})\n",
                       best_.at(slower) / best_.at(faster), slower, faster, best_.at(slower),
                       best_.at(faster));
        }
    }

    std::map<std::string, double> best_;
};

}  // namespace

int main(int argc, char** argv) {
    using namespace strafelab;
    benchmark::Initialize(&argc, argv);
    try {
        std::vector<Run> runs;
        bench::add_frame_benchmarks(std::nullopt);
        bench::add_mesh_benchmarks();
        bench::add_scene_benchmarks();
        for (const std::filesystem::path file : std::span{argv + 1, argv + argc}) {
            if (file.extension() == ".csv") {
                runs.push_back(read_run(file));
            } else {
                bench::add_load_benchmarks(file);
                bench::add_frame_benchmarks(file);
            }
        }
        if (!runs.empty()) {
            bench::add_tick_benchmarks(runs);
        }
        RatioReporter reporter;
        benchmark::RunSpecifiedBenchmarks(&reporter);
        reporter.print_ratios();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "strafelab_bench: %s\n", error.what());
        return 2;
    }
    return 0;
}
