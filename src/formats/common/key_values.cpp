#include "formats/common/key_values.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <tuple>

namespace strafelab {

void KeyValueReader::fail(std::size_t line, std::string_view cause) const {
    throw Error(located(source_, line, cause));
}

std::optional<char> KeyValueReader::peek() {
    while (!rest_.empty()) {
        const char c = rest_.front();
        if (rest_.starts_with("//")) {
            rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        } else if (is_space(c) || c == '\0' || c == '\x1A') {
            line_ += rest_.size() > 1 && (c == '\n' || (c == '\r' && rest_[1] != '\n')) ? 1U : 0U;
            rest_.remove_prefix(1);
        } else {
            return c;
        }
    }
    return std::nullopt;
}

std::string_view KeyValueReader::take_word() {
    const bool is_quoted = rest_.starts_with('"');
    rest_.remove_prefix(is_quoted ? 1 : 0);
    std::string_view word =
        rest_.substr(0, rest_.find_first_of(is_quoted ? "\"\r\n" : " \t\r\n\"{}"));
    word = is_quoted ? word : word.substr(0, word.find("//"));
    rest_.remove_prefix(word.size());
    if (is_quoted && !rest_.starts_with('"')) {
        fail(line_, "expected a closing quote, found the end of the line");
    }
    rest_.remove_prefix(is_quoted ? 1 : 0);
    return word;
}

std::optional<KeyValueReader::Entry> KeyValueReader::next() {
    const std::optional<char> first = peek();
    if (!first && depth_ == 0) {
        return std::nullopt;
    }
    if (!first) {
        fail(line_, "expected '}', found the end of the file");
    }
    if (first == '}' && depth_ > 0) {
        rest_.remove_prefix(1);
        --depth_;
        return std::nullopt;
    }
    if (*first == '{' || *first == '}') {
        fail(line_, "expected a key, found " + in_quotes(rest_.substr(0, 1)));
    }
    Entry entry{line_, lowered(take_word()), std::nullopt};
    const char after = peek().value_or('}');
    if (after == '}') {
        fail(entry.line, "expected a value or '{' after " + in_quotes(entry.key));
    }
    if (after == '{') {
        rest_.remove_prefix(1);
        ++depth_;
        return entry;
    }
    entry.value = take_word();
    // A value may be followed by a condition, such as [$X360].
    if (peek() == '[' && line_ == entry.line) {
        take_word();
    }
    return entry;
}

void KeyValueReader::skip(const Entry& entry) {
    for (const std::size_t inside = depth_; !entry.value && depth_ >= inside;) {
        std::ignore = next();
    }
}

}  // namespace strafelab
