#include "base/text.hpp"
#include "files/file.hpp"
#include "run/cells.hpp"
#include "run/directives.hpp"
#include "run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace strafelab {
namespace {

enum Column : std::size_t { tick, forward, side, jump, crouch, pitch, yaw, fire, first_result };

std::vector<std::string_view> column_names() {
    std::vector<std::string_view> names{"tick",   "forward", "side", "jump",
                                        "crouch", "pitch",   "yaw",  "fire"};
    for (const ResultColumn& column : result_columns) {
        names.push_back(column.name);
    }
    return names;
}

class RunReader {
public:
    explicit RunReader(const std::filesystem::path& file) : folder_(file.parent_path()) {
        run_.source = file.string();
    }

    Run read(std::string_view text) {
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
            read_comments();
        } catch (const Error& error) {
            throw Error(located(run_.source, line_, error.what()));
        }
        return std::move(run_);
    }

private:
    struct Comment {
        std::string text;
        std::size_t row;
        std::size_t line;
    };

    void read_line(std::string_view line) {
        if (is_blank_row(line) || (columns_.empty() && lowered(line).starts_with("sep="))) {
            return;
        }
        if (std::optional<std::string> comment = comment_of(line)) {
            comments_.push_back({std::move(*comment), run_.rows.size(), line_});
            check_version(words_of(comments_.back().text));
        } else if (columns_.empty()) {
            read_header(line);
        } else {
            read_row(line);
        }
    }

    /// This comes before all else, since a newer file may hold anything.
    void check_version(const std::vector<std::string_view>& words) {
        if (words.empty() || lowered(words[0]) != "strafelab-run") {
            return;
        }
        const std::string_view text = words.size() > 1 ? words[1] : "";
        const double version = parse_number<double>(text).value_or(0.0);
        if (version > run_format_version) {
            throw Error(fmt::format(
                "this is strafelab-run {}, from a newer release; this one reads up to version {}",
                text, run_format_version));
        }
        if (version < 1.0) {
            throw Error("expected a version after strafelab-run, found " + in_quotes(text));
        }
        run_.edition = version < 2.0 ? Edition::first : Edition::current;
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
            needed_cells_ = column < names_.size() ? columns_.size() : needed_cells_;
        }
        if (needed_cells_ == 0) {
            throw Error(
                "expected a header line that names columns such as forward and yaw, found " +
                in_quotes(line));
        }
    }

    void read_row(std::string_view line) {
        split_cells(line, delimiter_, cells_);
        while (cells_.size() > columns_.size() && cells_.back().empty()) {
            cells_.pop_back();
        }
        if (cells_.size() < needed_cells_ || cells_.size() > columns_.size()) {
            throw Error(fmt::format("expected {} cells, found {}", columns_.size(), cells_.size()));
        }
        Row& row = run_.rows.emplace_back();
        row.line = line_;
        row.results.fill(std::numeric_limits<float>::quiet_NaN());
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const std::size_t column = columns_[i];
            if (column < names_.size() && !(column >= first_result && cells_[i].empty())) {
                store(row, column, cells_[i]);
            }
        }
    }

    [[nodiscard]] float number(std::size_t column, std::string_view cell) const {
        std::optional<float> value = parse_number<float>(cell);
        if (!value) {
            std::string text = lowered(cell);
            if (delimiter_ != ',' || text.find(',') + 4 != text.size()) {
                std::replace(text.begin(), text.end(), ',',
                             '.');  // But "1,000" among commas may be a thousand.
            }
            value = text == "true" || text == "false" ? std::optional{text == "true" ? 1.0F : 0.0F}
                                                      : parse_number<float>(text);
        }
        if (!value) {
            throw Error(fmt::format("{}: expected a finite number, found {}", names_[column],
                                    cell.empty() ? "an empty cell" : in_quotes(cell)));
        }
        return *value;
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
        } else if (column == forward || column == side) {
            require(std::abs(value) <= 1.0F, "a number from -1 to 1");
            (column == forward ? command.forward : command.side) = value;
        } else if (column == jump || column == crouch || column == fire) {
            require(value == 0.0F || value == 1.0F, "0 or 1");
            bool& key = column == jump ? command.jump : command.crouch;
            (column == fire ? row.input.fire : key) = value == 1.0F;
        } else if (column == pitch || column == yaw) {
            (column == pitch ? command.pitch : command.yaw) = value;
        } else {
            row.results[column - first_result] = value;
        }
    }

    void check_order(float stated) {
        if (in_order_ && stated != static_cast<float>(run_.rows.size())) {
            in_order_ = false;
            warn(fmt::format("expected tick {}, found {}; rows are played in the order they stand",
                             run_.rows.size(), stated));
        }
    }

    void read_comments() {
        for (const Comment& comment : comments_) {
            line_ = comment.line;
            const std::string_view text = comment.text;
            const std::string_view word = text.substr(0, text.find_first_of(" \t"));
            try {
                read_keyword(lowered(word), trimmed(text.substr(word.size())), comment,
                             word == lowered(word));
            } catch (const Error& error) {
                // "# Start of the second lap" is prose, and "# Set sv_frction 6" is not.
                if (word == lowered(word)) {
                    throw;
                }
                warn(fmt::format("took this line for a comment ({})", error.what()));
            }
        }
        // Before the first row, sets go on top of the preset wherever they stand.
        const auto rank = [](const Directive& d) {
            return d.row > 0 ? 3 : std::min(static_cast<int>(d.kind), 2);
        };
        std::stable_sort(
            run_.directives.begin(), run_.directives.end(),
            [&rank](const Directive& a, const Directive& b) { return rank(a) < rank(b); });
    }

    void read_keyword(const std::string& keyword, std::string_view rest, const Comment& comment,
                      bool surely_meant) {
        const auto* const name = std::find(directive_names.begin(), directive_names.end(), keyword);
        if (keyword == "map") {
            if (rest.empty() || comment.row > 0 ||
                (!surely_meant && !lowered(rest).ends_with(".map"))) {
                throw Error("expected one 'map PATH' before the first row");
            }
            set_map(std::string{rest});
        } else if (keyword == "map-hash") {
            if (lowered(rest).find_first_not_of("0123456789abcdef") != std::string::npos) {
                throw Error("map-hash: expected hexadecimal digits, found " + in_quotes(rest));
            }
            run_.map_hash = lowered(rest);
        } else if (keyword == "lap-time") {
            run_.lap_time = parse_number<double>(with_points(std::string{rest}));
            if (run_.lap_time.value_or(0.0) <= 0.0 || *run_.lap_time > 1e9) {
                throw Error("lap-time: expected seconds, found " + in_quotes(rest));
            }
        } else if (name != directive_names.end()) {
            Directive directive{static_cast<Directive::Kind>(name - directive_names.begin()),
                                with_points(lowered(rest)), comment.row, line_};
            check(directive);
            run_.directives.push_back(std::move(directive));
        }
    }

    /// Where commas do not part the cells, they are decimal marks.
    [[nodiscard]] std::string with_points(std::string text) const {
        std::replace(text.begin(), text.end(), ',', delimiter_ == ',' ? ',' : '.');
        return text;
    }

    void set_map(std::string path) {
        std::error_code ignored;
        if (!std::filesystem::exists(folder_ / path, ignored)) {
            std::replace(path.begin(), path.end(), '\\', '/');  // Written on Windows.
        }
        run_.map = folder_ / path;
        run_.map_line = line_;
    }

    void warn(const std::string& message) {
        run_.warnings.push_back(located(run_.source, line_, message));
    }

    std::filesystem::path folder_;
    Run run_;
    std::size_t line_ = 0;
    char delimiter_ = ',';
    std::vector<std::string_view> names_ = column_names();
    std::vector<std::size_t> columns_;  ///< For each cell, an index of `names_` or one past them.
    std::size_t needed_cells_ = 0;
    std::vector<std::string_view> cells_;
    std::vector<Comment> comments_;
    bool in_order_ = true;
};

}  // namespace

Run parse_run(std::string_view text, const std::filesystem::path& file) {
    return RunReader{file}.read(text);
}

Run read_run(const std::filesystem::path& file) {
    return parse_run(read_text_file(file, run_limit_mib), file);
}

}  // namespace strafelab
