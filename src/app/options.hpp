#pragma once

#include "config/config.hpp"
#include "run/demos/demo.hpp"
#include "tools/solve/problem.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

/// Exit statuses.
constexpr int succeeded = 0;
constexpr int goal_missed = 1;
constexpr int bad_input = 2;
constexpr int no_answer = 3;  ///< A search was cut short before it could rule something out.

/// The command line.
struct Options {
    using Path = std::optional<std::filesystem::path>;

    /// Of `route` and `reach`.
    struct Search {
        std::optional<std::string> from;
        std::string to;
        std::vector<std::string> via;
        std::vector<std::string> without;
        Skill skill = Skill::strafe;
        std::optional<double> seconds;
        std::optional<std::uint64_t> ticks;
        std::uint64_t seed = 1;
        std::size_t threads = 0;
        std::size_t memory_mib = usual_memory_mib;
        Path picture;
        Path proofs;
        std::vector<std::string> required;
        std::vector<std::string> forbidden;
        bool lists_all = false;
        bool forbids_traps = false;
        bool forbids_skips = false;
    };

    int (*command)(const Options&) = nullptr;
    Overrides overrides;
    Path map;
    std::vector<std::filesystem::path> runs;
    std::vector<std::string> goals;
    std::vector<std::string> vary;
    Search search;
    PartChoice part;  ///< Of a demo.
    bool json = false;
    bool markdown = false;
    bool metres = false;

    // The game's own.
    int width = 1280;
    int height = 720;
    Path record;
    Path replay;
    Path ghost;
    Path screenshot;
};

/// None if the user only asked for help or the version, which has then been printed.
/// Throws `Error`.
[[nodiscard]] std::optional<Options> parse_options(int argc, const char* const* argv);

}  // namespace strafelab
