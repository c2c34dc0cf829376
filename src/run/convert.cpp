#include "base/text.hpp"
#include "run/directives.hpp"
#include "run/playback.hpp"
#include "run/state_text.hpp"
#include "run/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace strafelab {
namespace {

std::string_view owner_in(std::string_view word) {
    return word.substr(0, word.find_first_of(".="));
}

/// Such as `mover0.wait=2`. Today's entities have an `@` in their names.
bool is_format_1_key(std::string_view word) {
    const std::string_view owner = owner_in(word);
    return (owner.starts_with("mover") || owner.starts_with("trigger")) && !contains(owner, "@") &&
           word.substr(owner.size()).starts_with('.');
}

/// Returns the line with today's entity keys in place of format 1's. If the map lacks one of the
/// entities, it warns and returns none, so that nothing is lost.
std::optional<std::string> migrated_state(const std::string& text, const Level& level,
                                          const Settings& settings,
                                          std::vector<std::string>& warnings) {
    SceneCache cache{level.bodies};
    const GameState start = starting_state(level, settings, cache);
    const std::string today = state_text(parse_state(text, start, level, warnings), start, level);
    if (!warnings.empty()) {
        return std::nullopt;
    }
    const auto is_of_entity = [](std::string_view word) { return contains(owner_in(word), "@"); };
    std::vector<std::string_view> words = words_of(text);
    std::erase_if(words, is_format_1_key);
    std::erase_if(words, is_of_entity);
    std::ranges::copy_if(words_of(today), std::back_inserter(words), is_of_entity);
    return fmt::format("# state {}", fmt::join(words, " "));
}

void migrate_states(Run& run, std::vector<HashLine>& lines) {
    const auto is_old = [](const Directive& directive) {
        return directive.kind == Directive::Kind::state &&
               std::ranges::any_of(words_of(directive.text), is_format_1_key);
    };
    if (std::ranges::none_of(run.directives, is_old)) {
        return;
    }
    Level level;
    try {
        level = level_for(run, Purpose::simulate);
    } catch (const Error& error) {
        run.warnings.push_back(fmt::format("{}; version 1's state keys are kept", error.what()));
        return;
    }
    check_map_hash(run, level);
    Tuning tuning;
    for (const Directive& directive : run.directives) {
        if (is_about_cvars(directive)) {
            apply_to_cvars(directive, tuning);
        } else if (is_old(directive)) {
            std::vector<std::string> missing;
            try {
                std::string& line =
                    std::ranges::lower_bound(lines, directive.line, {}, &HashLine::line)->text;
                line =
                    migrated_state(directive.text, level, tuning.settings, missing).value_or(line);
            } catch (const Error& error) {
                throw Error(located(run.source, directive.line, error.what()));
            }
            if (!missing.empty()) {
                run.warnings.push_back(
                    located(run.source, directive.line,
                            "the map lacks an entity of this state, so version 1's keys are kept"));
            }
        }
    }
}

/// Puts each `set` that the reader has added after its preset's line or, if one of the run's own
/// stands above that line, at the top. The run's own must come later, to outweigh it.
void write_out_migrating_sets(const Run& run, std::vector<HashLine>& lines) {
    std::vector<HashLine> added;
    for (const Directive& set : run.directives) {
        if (set.migrates) {
            const bool is_outweighed =
                set.row == 0 && set.line > 0 &&
                std::ranges::any_of(run.directives, [&](const Directive& own) {
                    return opens_with_cvars(own) && own.line < set.line;
                });
            added.push_back({"# set " + set.text, set.row, is_outweighed ? 0 : set.line});
        }
    }
    lines.insert(lines.end(), added.begin(), added.end());
    std::ranges::stable_sort(lines, {}, &HashLine::line);
}

}  // namespace

std::vector<std::string> convert_run(std::string_view text, const std::filesystem::path& file,
                                     const std::function<void(std::string_view)>& write) {
    RunOutline outline = outline_run(text, file);
    migrate_states(outline.run, outline.hash_lines);
    write_out_migrating_sets(outline.run, outline.hash_lines);

    std::size_t rows = 0;
    auto next = outline.hash_lines.begin();
    const auto write_hash_lines = [&] {
        for (; next != outline.hash_lines.end() && next->row <= rows; ++next) {
            write(next->text + "\n");
        }
    };
    write(fmt::format("# strafelab-run {}\n", run_format_version));
    write_hash_lines();
    write(outline.header + "\n");
    scan_row_texts(text, file, [&](std::string_view row) {
        write(fmt::format("{}\n", row));
        ++rows;
        write_hash_lines();
    });
    return outline.run.warnings;
}

}  // namespace strafelab
