#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace strafelab {

/// Reads the tokens of a .map file. What a token is depends on where it stands: `{` may open a
/// brush or begin a texture's name. So the parser says what it wants next.
class Scanner {
public:
    Scanner(std::string_view text, std::string_view source) : rest_(text), source_(source) {}

    /// The first character of the next token; 0 at the end.
    [[nodiscard]] char peek();
    [[nodiscard]] bool at_end();

    /// The line of the token that was last looked at.
    [[nodiscard]] std::size_t line() const { return line_; }

    /// Takes the next token if it is `symbol`.
    bool accept(char symbol);
    void expect(char symbol);

    /// Takes the next token if it is `keyword`, in any letter case.
    bool accept(std::string_view keyword);

    double number();
    std::string string();

    /// A number that only positions a texture, so a faulty one reads as 0 and is not an error.
    double loose_number();
    /// It may hold spaces, lack its closing quote or be missing.
    std::string texture();
    /// Whether `loose_number` has a word to take.
    [[nodiscard]] bool at_loose_number();
    /// Whether `texture` or `loose_number` has met a fault since the last call.
    bool take_fault() { return std::exchange(has_fault_, false); }

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_expecting(std::string_view what);

private:
    void skip(std::size_t length);
    void skip_blanks(bool any_comment);
    [[nodiscard]] std::string_view next_word();
    [[nodiscard]] std::string_view word_in_line() const;
    std::optional<std::string> quoted_texture();

    std::string_view rest_;
    std::string_view source_;
    std::size_t line_ = 1;
    bool has_fault_ = false;
};

}  // namespace strafelab
