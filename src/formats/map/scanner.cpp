#include "formats/map/scanner.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace strafelab {
namespace {

bool ends_word(char c) {
    return is_space(c) || c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}' ||
           c == ';' || c == '/';
}

/// Whether the quote after a backslash really ends the string, as in "C:\wads\".
bool closes_despite_backslash(std::string_view after) {
    const std::size_t next = after.find_first_not_of(" \t");
    return next == std::string_view::npos || after[next] == '\r' || after[next] == '\n' ||
           after[0] == '}';
}

/// Also accepts the ways that editors write infinity and NaN, and a decimal comma.
bool looks_like_number(std::string_view word) {
    const std::string plain =
        lowered(word.substr(std::min(word.find_first_not_of("+-"), word.size())));
    return !plain.empty() && (plain.find_first_not_of("0123456789.,e+-") == std::string::npos
                                  ? plain.front() != 'e'
                                  : plain == "nan" || plain == "inf" || plain == "infinity" ||
                                        plain.starts_with("nan(") || plain.starts_with("1.#"));
}

}  // namespace

void Scanner::skip(std::size_t length) {
    length = std::min(length, rest_.size());
    for (std::size_t i = 0; i < length; ++i) {
        const bool ends_line =
            rest_[i] == '\n' || (rest_[i] == '\r' && rest_.substr(i + 1, 1) != "\n");
        // The line end of the last line starts no new one.
        line_ += ends_line && i + 1 < rest_.size() ? 1U : 0U;
    }
    rest_.remove_prefix(length);
}

void Scanner::skip_blanks(bool any_comment) {
    while (!rest_.empty()) {
        const char c = rest_.front();
        if (c == ' ') {
            rest_.remove_prefix(1);
        } else if (is_space(c) || c == '\x1A') {  // DOS editors end a file with Ctrl-Z.
            skip(1);
        } else if (rest_.starts_with("//") || (any_comment && (c == ';' || c == '#'))) {
            skip(rest_.find_first_of("\r\n"));
        } else if (any_comment && rest_.starts_with("/*")) {
            skip(std::min(rest_.find("*/", 2), rest_.size()) + 2);
        } else {
            return;
        }
    }
}

char Scanner::peek() {
    return at_end() ? '\0' : rest_.front();
}

bool Scanner::at_end() {
    skip_blanks(true);
    return rest_.empty();
}

std::string_view Scanner::next_word() {
    skip_blanks(true);
    std::size_t length = 0;
    while (length < rest_.size() && !ends_word(rest_[length])) {
        ++length;
    }
    return rest_.substr(0, std::max<std::size_t>(length, 1));
}

bool Scanner::accept(char symbol) {
    const bool found = peek() == symbol;
    rest_.remove_prefix(found ? 1 : 0);
    return found;
}

void Scanner::expect(char symbol) {
    if (!accept(symbol)) {
        fail_expecting(in_quotes({&symbol, 1}));
    }
}

bool Scanner::accept(std::string_view keyword) {
    const bool found = lowered(next_word()) == lowered(keyword);
    rest_.remove_prefix(found ? keyword.size() : 0);
    return found;
}

double Scanner::number() {
    const std::string_view word = next_word();
    const std::optional<double> value = parse_number<double>(word);
    if (!value) {
        fail_expecting("a finite number");
    }
    rest_.remove_prefix(word.size());
    return *value;
}

std::string Scanner::string() {
    if (!accept('"')) {
        fail_expecting("a value in quotes");
    }
    std::string value;
    for (std::size_t i = 0; i < rest_.size(); ++i) {
        if (rest_[i] == '"') {
            skip(i + 1);
            return value;
        }
        // A value may run over lines, but not into the next key or brush.
        if (rest_[i] == '\n' && rest_.substr(i + 1, 1).find_first_of("{}") == 0) {
            break;
        }
        if (rest_.substr(i, 2) == "\\\"" && !closes_despite_backslash(rest_.substr(i + 2))) {
            ++i;
        }
        value += rest_[i];
    }
    fail("expected a closing quote, found none");
}

/// Up to the next white space; empty at the end of the line or at a comment.
std::string_view Scanner::word_in_line() const {
    const std::string_view text =
        rest_.substr(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    const auto length =
        static_cast<std::size_t>(std::find_if(text.begin(), text.end(), is_space) - text.begin());
    return text.substr(0, text.starts_with("//") ? 0 : length);
}

bool Scanner::at_loose_number() {
    const std::size_t line = line_;
    const char next = peek();
    return next != '\0' && !ends_word(next) && (line_ == line || looks_like_number(next_word()));
}

double Scanner::loose_number() {
    const std::string_view word = at_loose_number() ? next_word() : std::string_view{};
    const std::optional<double> value = parse_number<double>(word);
    rest_.remove_prefix(word.size());
    if (!value) {
        has_fault_ = true;
        // Microsoft's library writes "-nan(ind)".
        rest_.remove_prefix(rest_.starts_with("(ind)") ? 5 : 0);
    }
    return value.value_or(0.0);
}

std::optional<std::string> Scanner::quoted_texture() {
    std::string name;
    std::size_t length = 1;
    for (; length < rest_.size() && rest_[length] != '"' && rest_[length] != '\n'; ++length) {
        const std::string_view pair = rest_.substr(length, 2);
        length += pair == "\\\"" || pair == "\\\\" ? 1U : 0U;
        name += rest_[length];
    }
    if (rest_.substr(length, 1) != "\"") {
        has_fault_ = true;
        return std::nullopt;
    }
    rest_.remove_prefix(length + 1);
    return name;
}

std::string Scanner::texture() {
    skip_blanks(false);
    if (const std::optional<std::string> name =
            rest_.starts_with('"') ? quoted_texture() : std::nullopt) {
        return lowered(*name);
    }
    std::string name;
    for (std::string_view word = word_in_line(); !word.empty(); word = word_in_line()) {
        const bool begins_more = !name.empty() && (looks_like_number(word) ||
                                                   word.starts_with('[') || word.starts_with(';'));
        if (begins_more || word == "(" || word == "[" || word == "}") {
            break;
        }
        name.append(name.empty() ? "" : " ").append(word);
        rest_.remove_prefix(static_cast<std::size_t>(word.data() - rest_.data()) + word.size());
    }
    return lowered(name);
}

void Scanner::fail(std::string_view cause) const {
    throw Error(located(source_, line_, cause));
}

void Scanner::fail_expecting(std::string_view what) {
    const std::string found = at_end() ? "the end of the file" : in_quotes(next_word());
    fail("expected " + std::string{what} + ", found " + found);
}

}  // namespace strafelab
