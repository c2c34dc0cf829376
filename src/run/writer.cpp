#include "run/writer.hpp"

#include "base/text.hpp"
#include "files/file_type.hpp"
#include "files/saving.hpp"
#include "run/levels.hpp"
#include "run/zone_file.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace strafelab {
namespace {

std::filesystem::path map_path(const std::filesystem::path& map,
                               const std::filesystem::path& folder) {
    if (is_built_in_map(map)) {
        return map;
    }
    std::error_code error;
    const std::filesystem::path whole =
        std::filesystem::weakly_canonical(std::filesystem::absolute(map), error);
    const std::filesystem::path inside =
        folder.empty() ? folder : std::filesystem::relative(whole, folder, error);
    return inside.empty() || *inside.begin() == ".." ? whole : inside;
}

void append_row(std::string& text, std::size_t tick, const Row& row, bool has_sprint,
                const Run& run) {
    const Command& command = row.input.command;
    text += fmt::format("{},{},{},{:d},{:d},{},{}", tick, number_text(command.forward),
                        number_text(command.side), command.jump, command.crouch,
                        number_text(command.pitch), number_text(command.yaw));
    for (const float result : row.results) {
        text += ',';
        text += std::isnan(result) ? "" : number_text(result);
    }
    text += row.input.fire ? ",1" : ",0";
    text += has_sprint ? (command.sprint ? ",1" : ",0") : "";
    if (run.has_up_and_msec) {
        text += fmt::format(",{},{}", number_text(command.up), number_text(command.milliseconds));
    }
    if (run.has_weapon) {
        text += fmt::format(",{}", weapon_numbers[static_cast<std::size_t>(row.input.weapon)]);
    }
    text += '\n';
}

std::string heading_of(const Run& run, const std::filesystem::path& folder) {
    std::string text = fmt::format("# strafelab-run {}\n", run_format_version);
    if (run.map) {
        text += fmt::format("# map {}\n", one_line(map_path(*run.map, folder).generic_string()));
    }
    if (!run.map_hash.empty()) {
        text += fmt::format("# map-hash {}\n", run.map_hash);
    }
    if (run.map && (is_mesh(file_type_by_name(*run.map)) || run.mesh_scale != default_mesh_scale)) {
        text += fmt::format("# set {} {}\n", mesh_scale_cvar, number_text(run.mesh_scale));
    }
    if (run.lap_time) {
        text += fmt::format("# lap-time {}\n", number_text(*run.lap_time));
    }
    if (run.lap_time && run.lap_category != LapCategory{}) {
        text += fmt::format("# lap-category {}\n", run.lap_category.text());
    }
    for (const TimerZone& zone : run.zones) {
        text += fmt::format("# zone {}\n", zone_words(zone));
    }
    return text;
}

void append_column_names(std::string& text, const Run& run) {
    text += "tick,forward,side,jump,crouch,pitch,yaw";
    for (const ResultColumn& column : result_columns) {
        text += fmt::format(",{}", column.name);
    }
    text += run.has_sprint ? ",fire,sprint" : ",fire";
    text += run.has_up_and_msec ? ",up,msec" : "";
    text += run.has_weapon ? ",weapon\n" : "\n";
}

}  // namespace

void RunWriter::append_directives(std::string& text, const Run& run) {
    for (; directives_ < run.directives.size() && run.directives[directives_].row <= rows_;
         ++directives_) {
        const Directive& directive = run.directives[directives_];
        text += fmt::format("# {} {}\n", directive_names[static_cast<std::size_t>(directive.kind)],
                            directive.text);
    }
}

void RunWriter::append_next(std::string& text, const Run& run, const Row& row) {
    append_row(text, ++rows_, row, has_sprint_, run);
    append_directives(text, run);
}

std::string RunWriter::more_of(const Run& run, const std::filesystem::path& folder) {
    const bool is_first = !std::exchange(has_heading_, true);
    std::string text = is_first ? heading_of(run, folder) : "";
    append_directives(text, run);
    if (is_first) {
        has_sprint_ = run.has_sprint;
        append_column_names(text, run);
    }
    while (rows_ < run.rows.size()) {
        append_next(text, run, run.rows[rows_]);
    }
    return text;
}

std::string run_text(const Run& run, const std::filesystem::path& folder) {
    return RunWriter{}.more_of(run, folder);
}

void save_run(const Run& run, const std::filesystem::path& file) {
    write_file(file, run_text(run, std::filesystem::absolute(file).parent_path()));
}

}  // namespace strafelab
