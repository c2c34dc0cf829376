#include "base/text.hpp"
#include "files/file.hpp"
#include "files/file_type.hpp"
#include "run/cells.hpp"
#include "run/comments.hpp"
#include "run/migration.hpp"
#include "run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace strafelab {
namespace {

enum Column : std::size_t {
    tick,
    forward,
    side,
    jump,
    crouch,
    pitch,
    yaw,
    fire,
    sprint,
    up,
    msec,
    weapon,
    first_result
};

std::vector<std::string_view> column_names() {
    std::vector<std::string_view> names{"tick", "forward", "side",   "jump", "crouch", "pitch",
                                        "yaw",  "fire",    "sprint", "up",   "msec",   "weapon"};
    for (const ResultColumn& column : result_columns) {
        names.push_back(column.name);
    }
    return names;
}

/// The largest value that a column plausibly holds, which tells 91,782 degrees from 1,080.
double largest_in(std::size_t column) {
    constexpr std::size_t places_and_speeds = 6;
    if (column >= first_result) {
        return column < first_result + places_and_speeds ? 1e6 : 0.0;
    }
    return column == yaw ? 2000.0 : 0.0;
}

/// Titles may stand above the header, and one may be a column's name. So the header is the line
/// that names the most columns, of those above the numbers. It is 0 if there is none.
std::size_t header_line_of(std::string_view text, const std::vector<std::string_view>& names) {
    constexpr std::size_t most_titles = 100;
    const auto is_name = [&names](std::string_view cell) {
        return std::find(names.begin(), names.end(), lowered(cell)) != names.end();
    };
    std::size_t header = 0;
    std::size_t width = 0;
    std::ptrdiff_t most_named = 1;
    std::vector<std::string_view> cells;
    for (std::size_t number = 1, titles = 0; !text.empty() && titles <= most_titles; ++number) {
        const std::string_view line = take_line(text);
        if (is_blank_row(line) || comment_of(line)) {
            continue;
        }
        ++titles;
        split_cells(line, delimiter_of(line), cells);
        const std::ptrdiff_t named = std::count_if(cells.begin(), cells.end(), is_name);
        const std::ptrdiff_t numbers = std::count_if(cells.begin(), cells.end(), is_number_cell);
        const bool fits_header = numbers > 0 && cells.size() <= width;
        if (fits_header || (numbers == std::ssize(cells) && (header > 0 || numbers > 1))) {
            break;
        }
        if (named >= most_named) {
            most_named = named;
            header = number;
            width = cells.size();
        }
    }
    return header;
}

class RunReader {
public:
    RunReader(const std::filesystem::path& file, const RowVisitor& visit) : visit_(visit) {
        run_.source = file.string();
    }

    Run read(std::string_view text) {
        if (file_type_by_name(run_.source) == FileType::demo &&
            file_type(run_.source, text) == FileType::demo) {
            throw Error(one_line(run_.source) +
                        ": is a game's demo; 'strafelab convert' makes a run of it");
        }
        header_line_ = header_line_of(text, names_);
        try {
            while (!text.empty()) {
                ++line_;
                read_line(take_line(text));
            }
            if (columns_.empty()) {
                line_ = std::max<std::size_t>(line_, 1);
                throw Error(
                    "expected a header line that names the columns, found the end of the file");
            }
            if (const std::optional<CellNumbers::Ambiguity> ambiguity =
                    numbers_.ambiguity(delimiter_)) {
                line_ = ambiguity->line;
                throw Error(ambiguity->message);
            }
            read_comments();
        } catch (const Error& error) {
            throw Error(located(run_.source, line_, error.what()));
        }
        return std::move(run_);
    }

    // These two are for after `read`.
    std::vector<HashLine> take_hash_lines() { return std::move(hash_lines_); }

    [[nodiscard]] std::string plain_header() const {
        std::string text{names_[tick]};
        for (const std::size_t column : plain_columns_) {
            text += fmt::format(",{}", names_[column]);
        }
        return text;
    }

    /// The row that is being visited.
    [[nodiscard]] std::string plain_row() const {
        std::string text = std::to_string(rows_);
        for (const std::size_t column : plain_columns_) {
            const std::size_t index = cell_index(column);
            const std::string_view cell = index < cells_.size() ? cells_[index] : "";
            text += ',';
            if (cell.empty()) {
                text += column < first_result ? "0" : "";
            } else if (parse_number<float>(cell)) {
                text += cell;
            } else {
                text += plain_cell(cell);
            }
        }
        return text;
    }

private:
    /// Past the last cell if the file lacks the column.
    [[nodiscard]] std::size_t cell_index(std::size_t column) const {
        return static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
    }

    /// The same order as a recording's, after `tick`.
    void choose_plain_columns() {
        plain_columns_ = {forward, side, jump, crouch, pitch, yaw};
        for (std::size_t column = first_result; column < names_.size(); ++column) {
            if (cell_index(column) < columns_.size()) {
                plain_columns_.push_back(column);
            }
        }
        plain_columns_.push_back(fire);
        if (run_.has_sprint) {
            plain_columns_.push_back(sprint);
        }
        if (run_.has_up_and_msec) {
            plain_columns_.insert(plain_columns_.end(), {up, msec});
        }
        if (run_.has_weapon) {
            plain_columns_.push_back(weapon);
        }
    }

    void read_line(std::string_view line) {
        if (is_blank_row(line)) {
            const bool has_cells = rows_ > 0 && contains(line, {&delimiter_, 1});
            empty_row_ = has_cells && empty_row_ == 0 ? line_ : empty_row_;
        } else if (is_comment(line)) {
            // The version is checked at once, since a newer file may hold anything.
            if (const std::optional<int> version = version_in(line)) {
                version_ = *version;
            } else {
                comments_.push_back({line, rows_, line_});
            }
        } else if (is_wrapping(line)) {
            return;
        } else if (!columns_.empty()) {
            read_row(line);
        } else if (line_ < header_line_) {
            warn("took this line for a title");
        } else {
            read_header(line);
        }
    }

    /// A Markdown fence that was pasted along, or Excel's note of the delimiter.
    [[nodiscard]] bool is_wrapping(std::string_view line) const {
        return line.starts_with("```") || (columns_.empty() && lowered(line).starts_with("sep="));
    }

    bool is_comment(std::string_view line) {
        const std::optional<std::string> text = comment_of(line);
        if (!text || columns_.empty()) {
            return text.has_value();
        }
        split_cells(line, delimiter_, cells_);
        return is_run_keyword(text->substr(0, text->find(delimiter_))) ||
               !begins_with_error_value(cells_);
    }

    void read_header(std::string_view line) {
        delimiter_ = delimiter_of(line);
        split_cells(line, delimiter_, cells_);
        for (const std::string_view cell : cells_) {
            const auto column = static_cast<std::size_t>(
                std::find(names_.begin(), names_.end(), lowered(cell)) - names_.begin());
            if (column < names_.size() &&
                std::find(columns_.begin(), columns_.end(), column) != columns_.end()) {
                throw Error("the column " + in_quotes(cell) + " is named twice");
            }
            if (column == names_.size() && !cell.empty()) {
                warn("ignored the column " + in_quotes(cell) + suggestion(cell, names_));
            }
            columns_.push_back(column);
            run_.has_sprint = run_.has_sprint || column == sprint;
            run_.has_up_and_msec = run_.has_up_and_msec || column == up || column == msec;
            run_.has_weapon = run_.has_weapon || column == weapon;
            needed_cells_ = column < names_.size() ? columns_.size() : needed_cells_;
        }
        if (line_ != header_line_) {
            throw Error(
                "expected a header line that names columns such as forward and yaw, found " +
                in_quotes(line));
        }
        choose_plain_columns();
    }

    void read_row(std::string_view line) {
        split_cells(line, delimiter_, cells_);
        while (cells_.size() > columns_.size() && cells_.back().empty()) {
            cells_.pop_back();
        }
        if (cells_.size() < needed_cells_ || cells_.size() > columns_.size()) {
            throw Error(fmt::format("expected {} cells, found {}", columns_.size(), cells_.size()));
        }
        ++rows_;
        Row row{.input = {}, .line = line_};
        row.results.fill(std::numeric_limits<float>::quiet_NaN());
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            if (columns_[i] < names_.size() && !cells_[i].empty()) {
                store(row, columns_[i], cells_[i]);
            }
        }
        note_empty_row();
        has_shot_ = has_shot_ || row.input.fire;
        visit_(row);
    }

    /// With no ticks to count by, a row of empty cells may have been meant as a tick of zeros.
    void note_empty_row() {
        if (empty_row_ > 0 && !std::exchange(noted_empty_row_, true) &&
            std::find(columns_.begin(), columns_.end(), tick) == columns_.end()) {
            run_.warnings.push_back(located(run_.source, empty_row_,
                                            "skipped this and any other row of empty cells; "
                                            "put a 0 in one that is a tick"));
        }
    }

    float number(std::size_t column, std::string_view cell) {
        const auto expected = static_cast<double>(rows_);
        if (column == tick && rows_ >= 1000 && as_thousands(cell) == expected) {
            return static_cast<float>(expected);
        }
        if (const std::optional<float> value = numbers_.read(cell, largest_in(column), line_)) {
            return *value;
        }
        throw Error(
            fmt::format("{}: expected a finite number, found {}", names_[column], in_quotes(cell)));
    }

    void store(Row& row, std::size_t column, std::string_view cell) {
        const float value = number(column, cell);
        const auto require = [&](bool allowed, std::string_view what) {
            if (!allowed) {
                throw Error(fmt::format("{}: expected {}, found {}", names_[column], what,
                                        in_quotes(cell)));
            }
        };
        Command& command = row.input.command;
        if (column == tick) {
            check_order(value);
        } else if (column == msec) {
            require(value == 0.0F || (value >= 1.0F && value <= longest_command), "0, or 1 to 250");
            command.milliseconds = value;
        } else if (column == weapon) {
            const auto number = std::ranges::find_if(
                weapon_numbers, [value](int each) { return static_cast<float>(each) == value; });
            require(number != weapon_numbers.end(), "0, 4, 5 or 8");
            row.input.weapon = static_cast<Weapon>(number - weapon_numbers.begin());
        } else if (column == forward || column == side || column == up) {
            require(std::abs(value) <= 1.0F, "a number from -1 to 1");
            (column == forward ? command.forward : (column == side ? command.side : command.up)) =
                value;
        } else if (column == jump || column == crouch || column == fire || column == sprint) {
            require(value == 0.0F || value == 1.0F, "0 or 1");
            bool& key = column == jump ? command.jump
                                       : (column == crouch ? command.crouch : command.sprint);
            (column == fire ? row.input.fire : key) = value == 1.0F;
        } else if (column == pitch || column == yaw) {
            (column == pitch ? command.pitch : command.yaw) = value;
        } else {
            row.results[column - first_result] = value;
        }
    }

    void check_order(float stated) {
        if (in_order_ && stated != static_cast<float>(rows_)) {
            in_order_ = false;
            warn(fmt::format("expected tick {}, found {}; rows are played in the order they stand",
                             rows_, stated));
        }
    }

    void read_comments() {
        for (const CommentLine& comment : comments_) {
            line_ = comment.line;
            hash_lines_.push_back({read_comment(run_, comment, delimiter_), comment.row, line_});
        }
        // Before the first row, sets go on top of the preset wherever they stand.
        const auto rank = [](const Directive& d) {
            return d.row > 0 ? 3 : std::min(static_cast<int>(d.kind), 2);
        };
        std::stable_sort(
            run_.directives.begin(), run_.directives.end(),
            [&rank](const Directive& a, const Directive& b) { return rank(a) < rank(b); });
        migrate_run(run_, version_, has_shot_);
    }

    void warn(const std::string& message) {
        run_.warnings.push_back(located(run_.source, line_, message));
    }

    const RowVisitor& visit_;
    Run run_;
    std::size_t line_ = 0;
    std::size_t header_line_ = 0;
    std::size_t rows_ = 0;
    std::size_t empty_row_ = 0;  ///< The line of the first one below a row.
    bool noted_empty_row_ = false;
    char delimiter_ = ',';
    std::vector<std::string_view> names_ = column_names();
    std::vector<std::size_t> columns_;  ///< For each cell, an index of `names_` or one past them.
    std::vector<std::size_t> plain_columns_;
    std::size_t needed_cells_ = 0;
    std::vector<std::string_view> cells_;
    CellNumbers numbers_;
    std::vector<CommentLine> comments_;
    std::vector<HashLine> hash_lines_;
    bool in_order_ = true;
    bool has_shot_ = false;
    int version_ = run_format_version;
};

}  // namespace

Run scan_run(std::string_view text, const std::filesystem::path& file, const RowVisitor& visit) {
    return RunReader{file, visit}.read(text);
}

RunOutline outline_run(std::string_view text, const std::filesystem::path& file) {
    const RowVisitor ignore = [](const Row&) {};
    RunReader reader{file, ignore};
    return {reader.read(text), reader.take_hash_lines(), reader.plain_header()};
}

void scan_row_texts(std::string_view text, const std::filesystem::path& file,
                    const std::function<void(std::string_view)>& visit) {
    RowVisitor on_row;
    RunReader reader{file, on_row};
    on_row = [&](const Row&) { visit(reader.plain_row()); };
    reader.read(text);
}

Run parse_run(std::string_view text, const std::filesystem::path& file) {
    std::vector<Row> rows;
    Run run = scan_run(text, file, [&rows](const Row& row) { rows.push_back(row); });
    run.rows = std::move(rows);
    return run;
}

Error too_long_for_memory(const std::filesystem::path& file) {
    return Error(one_line(file.string()) + ": this run is too long for the memory that is free");
}

Run read_run(const std::filesystem::path& file) {
    try {
        return parse_run(read_text_file(file, run_limit_mib), file);
    } catch (const std::bad_alloc&) {
        throw too_long_for_memory(file);
    }
}

}  // namespace strafelab
