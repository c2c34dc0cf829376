#pragma once

// Reading and writing the words and numbers of files that people type.

#include <strafelab/error.hpp>

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

[[nodiscard]] constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

[[nodiscard]] std::string lowered(std::string_view text);

/// Without the white space at its ends, no-break spaces included.
[[nodiscard]] std::string_view trimmed(std::string_view text);

[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text);

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Takes the first line, ended by LF, CRLF or CR, off the front of `text`.
std::string_view take_line(std::string_view& text);

/// The finite number that is the whole of `text`, whatever the locale.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text);

/// Respells a number as people type it, such as "0,6" or "1.234,5", for `parse_number`. A lone
/// comma is the decimal mark. Any other text comes back as it is.
[[nodiscard]] std::string plain_number(std::string_view text);

/// The other reading of a number such as "1,250" or "1.250", whose one mark may be a thousands
/// separator.
[[nodiscard]] std::optional<double> as_thousands(std::string_view text);

/// Exactly three numbers, each within `limit` of zero.
[[nodiscard]] std::optional<glm::vec3> parse_triple(std::string_view text, float limit);

/// Parses a vector as the games do for an entity: one to three numbers, with 0 for the rest.
[[nodiscard]] std::optional<glm::vec3> parse_vector(std::string_view text, float limit);

/// The shortest text that reads back as the same number.
template <class Number>
[[nodiscard]] std::string number_text(Number value);

/// Decodes a URL's escapes, such as `%20`. A malformed one is left as it is.
[[nodiscard]] std::string percent_decoded(std::string_view text);

/// Replaces control characters, so that the text prints as one line.
[[nodiscard]] std::string one_line(std::string_view text);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// How many letters must be added or removed to make one word of the other.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b);

/// "; did you mean 'NEAREST'?", or nothing if there are no names.
[[nodiscard]] std::string suggestion(std::string_view typed,
                                     std::span<const std::string_view> names);

/// "SOURCE:LINE: MESSAGE", or without the line if that is 0.
[[nodiscard]] std::string located(std::string_view source, std::size_t line,
                                  std::string_view message);

}  // namespace strafelab
