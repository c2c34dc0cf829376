// The library needs only GLM, so it reads the little JSON that an export has by itself.

#include "base/text.hpp"
#include "cvars/script.hpp"

#include <algorithm>

namespace strafelab {
namespace {

class TuningReader {
public:
    TuningReader(std::string_view text, std::string_view source) : rest_(text), source_(source) {}

    std::vector<JsonStatement> read() {
        read_object([this](const std::string& key) { read_member(key); });
        skip_space();
        if (!rest_.empty()) {
            fail("the end of the text");
        }
        if (in_metres_ != 0 && scale_.empty()) {
            throw Error(located(source_, in_metres_, "lengths in 'm' need a 'metres_per_unit'"));
        }
        std::vector<JsonStatement> all = preset_;
        all.insert(all.end(), in_metres_ != 0 ? scale_.begin() : scale_.end(), scale_.end());
        all.insert(all.end(), cvars_.begin(), cvars_.end());
        return all;
    }

private:
    void read_member(const std::string& key) {
        if (key == "cvars") {
            read_object([this](const std::string& name) {
                cvars_.push_back({{"set", name, read_value()}, line_});
            });
        } else if (key == "preset" || key == "metres_per_unit") {
            const JsonStatement statement{{key, read_value()}, line_};
            (key == "preset" ? preset_ : scale_).assign(1, statement);
        } else if (key == "length_unit") {
            const std::string unit = read_value();
            if (unit != "m" && unit != "units") {
                throw Error(
                    located(source_, line_,
                            "length_unit: expected 'm' or 'units', found " + in_quotes(unit)));
            }
            in_metres_ = unit == "m" ? line_ : 0;
        } else {
            throw Error(
                located(source_, line_,
                        "expected 'preset', 'length_unit', 'metres_per_unit' or 'cvars', found " +
                            in_quotes(key)));
        }
    }

    void read_object(auto read_each) {
        require('{');
        if (take('}')) {
            return;
        }
        do {
            const std::string key = lowered(read_string());
            require(':');
            read_each(key);
        } while (take(','));
        if (!take('}')) {
            fail("',' or '}'");
        }
    }

    /// No name or value has a character that needs an escape.
    std::string read_string() {
        require('"');
        std::string text = take_until("\"\\\r\n");
        if (!rest_.starts_with('"')) {
            fail("'\"'");
        }
        rest_.remove_prefix(1);
        return text;
    }

    std::string read_value() {
        skip_space();
        if (rest_.starts_with('"')) {
            return read_string();
        }
        std::string word = take_until(",:{}[]\" \t\r\n");
        if (word.empty()) {
            fail("a number, a string, true or false");
        }
        return word;
    }

    std::string take_until(std::string_view ends) {
        std::string text{rest_.substr(0, rest_.find_first_of(ends))};
        rest_.remove_prefix(text.size());
        return text;
    }

    void skip_space() {
        for (; !rest_.empty() && is_space(rest_.front()); rest_.remove_prefix(1)) {
            line_ += rest_.front() == '\n' ? 1U : 0U;
        }
    }

    bool take(char mark) {
        skip_space();
        const bool is_next = rest_.starts_with(mark);
        rest_.remove_prefix(is_next ? 1 : 0);
        return is_next;
    }

    void require(char mark) {
        if (!take(mark)) {
            fail({'\'', mark, '\''});
        }
    }

    [[noreturn]] void fail(const std::string& expected) const {
        std::string_view rest = rest_;
        throw Error(
            located(source_, line_,
                    "expected " + expected + " in a tuning's JSON, found " +
                        (rest.empty() ? "the end of the text" : in_quotes(take_line(rest)))));
    }

    std::string_view rest_;
    std::string_view source_;
    std::size_t line_ = 1;
    std::size_t in_metres_ = 0;  ///< The line that says so.
    std::vector<JsonStatement> preset_;
    std::vector<JsonStatement> scale_;
    std::vector<JsonStatement> cvars_;
};

}  // namespace

std::vector<JsonStatement> statements_of_json(std::string_view text, std::string_view source) {
    return TuningReader{text, source}.read();
}

}  // namespace strafelab
