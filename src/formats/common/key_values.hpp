#pragma once

// Valve's text format of keys, values and nested blocks, which .vmf and .vmt files are in.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

/// Reads a file from start to end, and keeps none of it. The text must outlive it and what it
/// gives.
class KeyValueReader {
public:
    struct Entry {
        std::size_t line = 0;
        std::string key;                        ///< In lower case.
        std::optional<std::string_view> value;  ///< None for a block, which has then been entered.
    };

    KeyValueReader(std::string_view text, std::string_view source) : rest_(text), source_(source) {}

    /// The next entry of the block that was last entered. None at its end, which leaves the block.
    /// Throws `Error` with the line.
    [[nodiscard]] std::optional<Entry> next();

    /// If the entry is a block, skips all that is in it.
    void skip(const Entry& entry);

    [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

private:
    /// Returns the first character of the next token, or none at the end.
    std::optional<char> peek();
    std::string_view take_word();

    std::string_view rest_;
    std::string_view source_;
    std::size_t line_ = 1;
    std::size_t depth_ = 0;
};

}  // namespace strafelab
