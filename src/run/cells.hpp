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

/// A number as a spreadsheet writes it, such as "1,5" or "TRUE", as "1.5" or "1".
[[nodiscard]] std::string plain_cell(std::string_view cell);

[[nodiscard]] bool is_number_cell(std::string_view cell);

/// Reads a file's numbers. "1,250" may have a decimal comma or a thousands separator, and only the
/// file's other numbers can tell which.
class CellNumbers {
public:
    struct Ambiguity {
        std::size_t line;
        std::string message;
    };

    /// Takes a single point or comma for the decimal mark. The cell is ambiguous if reading it as
    /// thousands gives no more than `most`.
    [[nodiscard]] std::optional<float> read(std::string_view cell, double most, std::size_t line);

    /// Call it after the last cell. Gives the first ambiguous cell that no other cell settles.
    [[nodiscard]] std::optional<Ambiguity> ambiguity(char delimiter) const;

private:
    struct Mark {
        bool is_decimal = false;
        std::optional<Ambiguity> first_ambiguity;
    };

    Mark point_;
    Mark comma_;
};

}  // namespace strafelab
