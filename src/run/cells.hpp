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

/// The same for a line whose words are spread over cells, with a space between those.
[[nodiscard]] std::string comment_in_cells(std::string_view line, char delimiter);

/// Whether these are a row that begins with a failed formula, such as `#DIV/0!`, and no comment.
[[nodiscard]] bool begins_with_error_value(const std::vector<std::string_view>& cells);

[[nodiscard]] bool is_number_cell(std::string_view cell);

/// Reads a file's numbers. Whether "1,250" has decimals or thousands shows only in the others.
class CellNumbers {
public:
    struct Doubt {
        std::size_t line;
        std::string message;
    };

    /// Takes a lone mark for the decimal one. Thousands are doubted only up to `most`.
    [[nodiscard]] std::optional<float> read(std::string_view cell, double most, std::size_t line);

    /// Once all are read: a cell that the rest of the file does not show to have decimals.
    [[nodiscard]] std::optional<Doubt> doubt(char delimiter) const;

private:
    struct Mark {
        bool is_decimal = false;
        std::optional<Doubt> first_doubt;
    };

    Mark point_;
    Mark comma_;
};

}  // namespace strafelab
