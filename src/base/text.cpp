#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace strafelab {
namespace {

/// Whether it is digits in groups of three, as in "-1,234,567".
bool is_grouped(std::string_view text, char mark) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((text.size() - i) % 4 == 0 ? text[i] != mark : text[i] < '0' || text[i] > '9') {
            return false;
        }
    }
    return text.size() > 4 && text[0] != '0' && text[0] != mark;
}

std::string with_ascii_minus(std::string_view text) {
    constexpr std::string_view minus = "\xE2\x88\x92";
    return text.starts_with(minus) ? "-" + std::string{text.substr(minus.size())}
                                   : std::string{text};
}

/// Removes the spaces or apostrophes that separate thousands, as in "1 234,5".
std::string without_gaps(const std::string& text) {
    for (const std::string_view gap : {" ", "'", "\xC2\xA0", "\xE2\x80\xAF"}) {
        std::string marked;
        std::string_view rest = text;
        for (std::size_t at = rest.find(gap); at != std::string_view::npos; at = rest.find(gap)) {
            marked.append(rest.substr(0, at)) += ' ';
            rest.remove_prefix(at + gap.size());
        }
        marked += rest;
        const std::string whole = marked.substr(0, marked.find_first_of(".,"));
        if (is_grouped(whole, ' ')) {
            std::erase(marked, ' ');
            return marked;
        }
    }
    return text;
}

/// A number that is too small for the type is as good as zero.
template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
#ifdef __cpp_lib_to_chars
    const char* const end = text.data() + text.size();
    Number value{};
    auto result = std::from_chars(text.data(), end, value);
    if (result.ec == std::errc::result_out_of_range) {
        long double wide = 0.0L;
        result = std::from_chars(text.data(), end, wide);
        if (std::abs(wide) > 1.0L) {
            return std::nullopt;
        }
        value = static_cast<Number>(wide);
    }
    return result.ec == std::errc{} && result.ptr == end ? std::optional{value} : std::nullopt;
#else
    // libc++ has no `from_chars` for floats, and `strtod` would take spaces and hexadecimal too.
    if (text.empty() || text[0] == '+' ||
        text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
        return std::nullopt;
    }
    const std::string ended{text};
    char* end = nullptr;
    const auto value =
        static_cast<Number>(std::is_same_v<Number, float> ? std::strtof(ended.c_str(), &end)
                                                          : std::strtod(ended.c_str(), &end));
    return *end == '\0' ? std::optional{value} : std::nullopt;
#endif
}

}  // namespace

std::string lowered(std::string_view text) {
    std::string result{text};
    for (char& c : result) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
        text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
    }
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
        text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
    }
    return text;
}

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
    }
    return words;
}

std::string_view take_line(std::string_view& text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] != '\n' && text[length] != '\r') {
        ++length;
    }
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    const std::optional<Number> value = whole_text_as<Number>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

template std::optional<float> parse_number(std::string_view);
template std::optional<double> parse_number(std::string_view);

std::string plain_number(std::string_view text) {
    std::string plain = without_gaps(with_ascii_minus(text));
    if (const std::size_t last = plain.find_last_of(".,"); last != std::string::npos) {
        const char other = plain[last] == ',' ? '.' : ',';
        if (is_grouped(std::string_view{plain}.substr(0, last), other)) {
            std::erase(plain, other);
        }
        std::replace(plain.begin(), plain.end(), ',', '.');
    }
    return parse_number<double>(plain) ? plain : std::string{text};
}

std::optional<double> as_thousands(std::string_view text) {
    std::string digits = with_ascii_minus(text);
    if (!is_grouped(digits, ',') && !is_grouped(digits, '.')) {
        return std::nullopt;
    }
    std::erase_if(digits, [](char c) { return c == ',' || c == '.'; });
    return parse_number<double>(digits);
}

std::optional<glm::vec3> parse_triple(std::string_view text, float limit) {
    return words_of(text).size() == 3 ? parse_vector(text, limit) : std::nullopt;
}

std::optional<glm::vec3> parse_vector(std::string_view text, float limit) {
    const std::vector<std::string_view> words = words_of(text);
    if (words.empty() || words.size() > 3) {
        return std::nullopt;
    }
    glm::vec3 triple{0.0F};
    for (int axis = 0; axis < std::ssize(words); ++axis) {
        const auto number = parse_number<float>(words[static_cast<std::size_t>(axis)]);
        if (!number || std::abs(*number) > limit) {
            return std::nullopt;
        }
        triple[axis] = *number;
    }
    return triple;
}

template <class Number>
std::string number_text(Number value) {
    std::array<char, 64> buffer{};
    const Number size = std::abs(value);
    const bool plain = size == 0 || (size > Number{1e-5F} && size < Number{1e15F});
    const auto format = plain ? std::chars_format::fixed : std::chars_format::general;
    char* const end = std::to_chars(buffer.data(), buffer.data() + buffer.size(),
                                    size == 0 ? size : value, format)
                          .ptr;
    return {buffer.data(), end};
}

template std::string number_text(float);
template std::string number_text(double);

std::string percent_decoded(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char* const digits = text.data() + at + 1;
        unsigned char byte = 0;
        const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += is_escape ? static_cast<char>(byte) : text[at];
        at += is_escape ? 2 : 0;
    }
    return plain;
}

std::string one_line(std::string_view text) {
    std::string result{text};
    std::replace_if(
        result.begin(), result.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return result;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 48;
    return "'" + one_line(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});  // A wrong letter counts as two edits.
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replace = diagonal + (letter == b[i - 1] ? 0 : 2);
            diagonal = row[i];
            row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    const std::string wanted = lowered(typed.substr(0, 64));
    const auto cost = [&wanted](std::string_view name) {
        // A name that contains what was typed, as sv_friction contains friction, is a close match.
        return edit_distance(wanted, name) * (contains(name, wanted) ? 1 : 3);
    };
    const auto nearest = std::min_element(
        names.begin(), names.end(),
        [&cost](std::string_view a, std::string_view b) { return cost(a) < cost(b); });
    return nearest == names.end() ? "" : "; did you mean " + in_quotes(*nearest) + "?";
}

std::string located(std::string_view source, std::size_t line, std::string_view message) {
    return one_line(source) + (line == 0 ? "" : ":" + std::to_string(line)) + ": " +
           std::string{message};
}

}  // namespace strafelab
