#include "run/cells.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

constexpr std::string_view padding = ",;\t \"";

}  // namespace

char delimiter_of(std::string_view header) {
    const auto uses = [header](char delimiter) {
        return std::count(header.begin(), header.end(), delimiter);
    };
    return std::max({',', ';', '\t'}, [&uses](char a, char b) { return uses(a) < uses(b); });
}

void split_cells(std::string_view line, char delimiter, std::vector<std::string_view>& cells) {
    cells.clear();
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i == line.size() || (line[i] == delimiter && !quoted)) {
            const std::string_view cell = trimmed(line.substr(start, i - start));
            const bool has_quotes = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
            cells.push_back(has_quotes ? trimmed(cell.substr(1, cell.size() - 2)) : cell);
            start = i + 1;
        } else if (line[i] == '"') {
            quoted = !quoted;
        }
    }
}

bool is_blank_row(std::string_view line) {
    return trimmed(line).find_first_not_of(padding) == std::string_view::npos;
}

std::optional<std::string> comment_of(std::string_view line) {
    line = trimmed(line);
    const std::size_t mark = line.find_first_not_of(padding);
    if (mark == std::string_view::npos || line[mark] != '#') {
        return std::nullopt;
    }
    const bool quoted = contains(line.substr(0, mark), "\"");
    line = line.substr(mark + 1, line.find_last_not_of(padding) - mark);
    std::string text;
    for (std::size_t i = 0; i < line.size(); ++i) {
        // Within quotes a doubled quote stands for one; a single one only ends a cell.
        if (!quoted || line[i] != '"') {
            text += line[i];
        } else if (line.substr(i, 2) == "\"\"") {
            text += line[i++];
        }
    }
    return std::string{trimmed(text)};
}

std::string comment_in_cells(std::string_view line, char delimiter) {
    std::vector<std::string_view> cells;
    split_cells(line, delimiter, cells);
    std::string text;
    for (const std::string_view cell : cells) {
        text += cell.empty() ? "" : std::string{cell} + ' ';
    }
    return std::string{trimmed(std::string_view{text}.substr(text.find('#') + 1))};
}

bool begins_with_error_value(const std::vector<std::string_view>& cells) {
    static const std::vector<std::string_view> english = words_of(
        "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #CALC! #ERROR! #FIELD! #BUSY!");
    const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
    const auto first = std::find_if(cells.begin(), cells.end(), is_filled);
    if (first == cells.end() ||
        std::find(english.begin(), english.end(), *first) != english.end()) {
        return first != cells.end();
    }
    // Other languages have their own, such as #WERT! and #NV, and a narrow column shows ###.
    // "#12,0,1" is a row that was commented out.
    const bool has_the_look =
        first->size() > 1 && !is_number_cell(first->substr(1)) &&
        first->find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
    const auto is_value = [](std::string_view cell) {
        return cell.empty() || cell.starts_with('#') || is_number_cell(cell);
    };
    const bool stands_alone = std::none_of(first + 1, cells.end(), is_filled);
    return has_the_look && (stands_alone ? first->ends_with('!') || first->ends_with('?')
                                         : std::all_of(first + 1, cells.end(), is_value));
}

std::string plain_cell(std::string_view cell) {
    const std::string word = lowered(cell);
    return word == "true" ? "1" : (word == "false" ? "0" : plain_number(cell));
}

bool is_number_cell(std::string_view cell) {
    return CellNumbers{}.read(cell, 0.0, 0).has_value();
}

std::optional<float> CellNumbers::read(std::string_view cell, double most, std::size_t line) {
    std::optional<float> value = parse_number<float>(cell);
    if (!value) {
        value = parse_number<float>(plain_cell(cell));
    }
    if (const std::size_t at = cell.find_last_of(".,"); value && at != std::string_view::npos) {
        Mark& mark = cell[at] == '.' ? point_ : comma_;
        const std::optional<double> large =
            cell.size() == at + 4 ? as_thousands(cell) : std::nullopt;
        if (!large || std::abs(*large) > most) {
            mark.is_decimal = true;
        } else if (!mark.first_ambiguity) {
            mark.first_ambiguity = {line, fmt::format("{} may be {} or {}; save the file with one "
                                                      "decimal mark, and none for thousands",
                                                      in_quotes(cell), number_text(*value),
                                                      number_text(*large))};
        }
    }
    return value;
}

std::optional<CellNumbers::Ambiguity> CellNumbers::ambiguity(char delimiter) const {
    if (comma_.first_ambiguity && !comma_.is_decimal && (point_.is_decimal || delimiter != ';')) {
        return comma_.first_ambiguity;
    }
    return comma_.is_decimal && !point_.is_decimal ? point_.first_ambiguity : std::nullopt;
}

}  // namespace strafelab
