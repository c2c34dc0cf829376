#pragma once

#include "cvars/cvar.hpp"
#include "files/files.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// One statement of .cfg text. The first word is in lower case.
using Words = std::vector<std::string>;

/// The first line of a tuning that was exported as a .cfg.
constexpr std::string_view export_heading = "// A strafelab tuning.";

/// Whether a text is an exported tuning, as a .cfg or as JSON.
[[nodiscard]] bool is_export(std::string_view text);

/// The statements on one line: split at `;`, without quotes and comments.
[[nodiscard]] std::vector<Words> statements_of(std::string_view line);

/// Throws `Error`, quoting `usage`, unless the statement has as many words as `usage` has.
void require_usage(const Words& words, std::string_view usage);

/// Runs `reset CVAR`, between two tables with the same rows. Returns false for an unknown cvar.
bool reset_cvar(const Words& words, const Cvars& cvars, const Cvars& defaults);

/// Runs .cfg text as Quake players write it. It knows `NAME VALUE`, `NAME = VALUE`, `set`, `seta`,
/// `toggle`, `exec` and `metres_per_unit`. A failure throws `Error` and leaves earlier statements
/// applied, so give it a copy to work on.
class Script {
public:
    /// A handler that sees each statement first, and returns whether it has handled it.
    using Commands = std::function<bool(const Words&)>;

    /// `run_file` and `exec` read from `files`.
    Script(Cvars cvars, Commands commands, Files files = Files::disk());

    /// From now on a bad statement in a text is a warning, and the rest is run.
    void skip_bad_statements() { skips_bad_ = true; }

    /// From now on a value may have a unit, as in `6 m/s`. `metres_per_unit` must outlive this.
    void allow_units(const float& metres_per_unit) { metres_per_unit_ = &metres_per_unit; }

    /// For both, the text may also be a tuning that was exported as JSON.
    void run_file(const std::filesystem::path& file);
    void run_text(std::string_view text, std::string_view source);

    /// Returns false for a statement that it does not know.
    bool run(const Words& words);

    /// All unknown settings make one warning, since a config from another engine is full of them.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    void run_lines(std::string_view text, std::string_view source);
    void run_at(const Words& words, std::string_view source, std::size_t number);
    void exec(const std::string& name);
    bool toggle(const Words& words);
    bool assign(Words words);

    Cvars cvars_;
    Commands commands_;
    Files files_;
    bool skips_bad_ = false;
    const float* metres_per_unit_ = nullptr;
    double length_scale_ = 1.0;
    std::vector<std::filesystem::path> running_;
    std::size_t files_run_ = 0;
    std::string place_;  ///< "FILE:LINE: " of the statement being run.
    std::vector<std::string> warnings_;
    std::vector<std::string> unknown_;
    std::string first_unknown_place_;
};

struct JsonStatement {
    Words words;
    std::size_t line = 0;
};

/// An exported tuning as the .cfg statements that mean the same. Its keys may come in any order.
/// Throws `Error` with `source` and the line.
[[nodiscard]] std::vector<JsonStatement> statements_of_json(std::string_view text,
                                                            std::string_view source);

}  // namespace strafelab
