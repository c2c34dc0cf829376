#pragma once

// CSV as spreadsheets save it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// Comma, semicolon or tab: whichever a header line uses.
[[nodiscard]] char delimiter_of(std::string_view header);

/// Fills `cells` with a line's cells, without their quotes and padding.
void split_cells(std::string_view line, char delimiter, std::vector<std::string_view>& cells);

/// Whether a line holds only empty cells.
[[nodiscard]] bool is_blank_row(std::string_view line);

/// What follows the `#` of a comment line, without the quotes and empty cells that a spreadsheet
/// adds. None for any other line.
[[nodiscard]] std::optional<std::string> comment_of(std::string_view line);

}  // namespace strafelab
