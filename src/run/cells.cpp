#include "run/cells.hpp"

#include "base/text.hpp"

#include <algorithm>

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

}  // namespace strafelab
