#include "cvars/script.hpp"

#include "base/text.hpp"
#include "cvars/quantity.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

constexpr std::size_t config_limit_mib = 4;
constexpr std::size_t max_files_run = 256;

/// An error that already names its file and line.
class LocatedError : public Error {
public:
    using Error::Error;
};

/// Within a word, a slash and a star are part of a path, unless it follows a number or is
/// closed on its line.
bool ends_at_comment(std::string_view line, std::size_t length) {
    const std::string_view rest = line.substr(length);
    if (!rest.starts_with("/*")) {
        return rest.starts_with("//");
    }
    const std::size_t star = rest.find('*', 2);
    return (star != std::string_view::npos && rest.substr(star).starts_with("*/")) ||
           parse_number<double>(line.substr(0, length));
}

std::string take_word(std::string_view& line) {
    if (line.starts_with('"')) {
        const std::string_view word = line.substr(1, line.find('"', 1) - 1);
        line.remove_prefix(std::min(line.size(), word.size() + 2));
        return std::string{word};
    }
    std::size_t length = 1;
    while (length < line.size() && line[length] != ';' && line[length] != '"' &&
           !ends_at_comment(line, length) &&
           trimmed(line.substr(length, 2)).data() == line.data() + length) {
        ++length;
    }
    const std::string_view word = line.substr(0, length);
    line.remove_prefix(length);
    return std::string{word};
}

/// Turns `NAME=VALUE` and `NAME = VALUE`, however spaced, into `NAME VALUE`.
void drop_equals_sign(Words& words) {
    if (const std::size_t sign = words[0].find('='); sign != std::string::npos) {
        words.insert(words.begin() + 1, words[0].substr(sign));
        words[0].resize(sign);
    }
    if (words.size() > 1 && words[1] == "=") {
        words.erase(words.begin() + 1);
    } else if (words.size() > 1 && words[1].starts_with('=')) {
        words[1].erase(0, 1);
    }
}

/// `in_comment` carries a block comment from one line to the next.
std::vector<Words> split_line(std::string_view line, bool& in_comment) {
    std::vector<Words> statements(1);
    for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
        if (in_comment) {
            const std::size_t end = line.find("*/");
            in_comment = end == std::string_view::npos;
            line.remove_prefix(in_comment ? line.size() : end + 2);
        } else if (line.starts_with("//") || line.starts_with('#')) {
            break;
        } else if (line.starts_with("/*")) {
            in_comment = true;
            line.remove_prefix(2);
        } else if (line.starts_with(';')) {
            line.remove_prefix(1);
            statements.emplace_back();
        } else {
            statements.back().push_back(take_word(line));
        }
    }
    std::erase_if(statements, [](const Words& words) { return words.empty(); });
    for (Words& words : statements) {
        if (const std::string verb = lowered(words[0]); verb != "bind" && verb != "unbind") {
            drop_equals_sign(words);
        }
        words[0] = lowered(words[0]);
    }
    return statements;
}

/// Follows block comments through a text, so that an unclosed one can be reported.
class BlockComments {
public:
    BlockComments(std::string_view text, std::string_view source,
                  std::vector<std::string>& warnings)
        : last_close_(text.data() + (contains(text, "*/") ? text.rfind("*/") : 0)), source_(source),
          warnings_(warnings) {}

    /// `line` is a part of the text.
    std::vector<Words> statements(std::string_view line, std::size_t number) {
        if (open_ && line.find("/*") < line.find("*/")) {
            warn(opened_at_, "this comment is still open at the '/*' of line " +
                                 std::to_string(number) + ", and hides all between");
        }
        opened_at_ = open_ && !contains(line, "*/") ? opened_at_ : number;
        std::vector<Words> found = split_line(line, open_);
        if (open_ && line.data() + line.size() > last_close_) {
            open_ = false;
            warn(number, "this '/*' has no '*/', so its comment ends with the line");
        }
        return found;
    }

private:
    void warn(std::size_t line, const std::string& message) {
        if (!std::exchange(warned_, true)) {
            warnings_.push_back(located(source_, line, message));
        }
    }

    const char* last_close_;
    std::string_view source_;
    std::vector<std::string>& warnings_;
    bool open_ = false;
    bool warned_ = false;
    std::size_t opened_at_ = 0;
};

}  // namespace

bool is_export(std::string_view text) {
    return text.starts_with(export_heading) ||
           (text.starts_with('{') && contains(text, "\"length_unit\""));
}

std::vector<Words> statements_of(std::string_view line) {
    bool in_comment = false;
    return split_line(line, in_comment);
}

void require_usage(const Words& words, std::string_view usage) {
    if (words.size() != words_of(usage).size()) {
        throw Error("expected '" + std::string{usage} + "', found " +
                    std::to_string(words.size() - 1) + " words after " + in_quotes(words[0]));
    }
}

bool reset_cvar(const Words& words, const Cvars& cvars, const Cvars& defaults) {
    require_usage(words, "reset CVAR");
    const Cvar* cvar = find_cvar(cvars, words[1]);
    if (cvar != nullptr) {
        cvar->set(require_cvar(defaults, words[1]).get());
    }
    return cvar != nullptr;
}

Script::Script(Cvars cvars, Commands commands, Files files)
    : cvars_(std::move(cvars)), commands_(std::move(commands)), files_(std::move(files)) {}

void Script::run_file(const std::filesystem::path& file) {
    const auto is_this_file = [&](const std::filesystem::path& other) {
        return files_.same_file(file, other);
    };
    if (std::any_of(running_.begin(), running_.end(), is_this_file)) {
        throw Error("stopped, because " + one_line(file.string()) + " runs itself");
    }
    if (++files_run_ > max_files_run) {
        throw Error("stopped after running " + std::to_string(max_files_run) + " files");
    }
    const std::string text = files_.text(file, config_limit_mib);
    running_.push_back(file);
    const double outer_scale = std::exchange(length_scale_, 1.0);
    run_text(text, file.string());
    length_scale_ = outer_scale;
    running_.pop_back();
}

void Script::run_text(std::string_view text, std::string_view source) {
    if (trimmed(text).starts_with('{')) {
        for (const JsonStatement& statement : statements_of_json(text, source)) {
            run_at(statement.words, source, statement.line);
        }
    } else {
        run_lines(text, source);
    }
    // An export lists all the cvars of its model. Release 1.1's lack this one, and were rounded.
    if (is_export(text) && contains(text, "sv_aircontrol") && !contains(text, "sv_roundvelocity")) {
        run_at({"sv_roundvelocity", "1"}, source, 1);
    }
}

void Script::run_lines(std::string_view text, std::string_view source) {
    BlockComments comments{text, source, warnings_};
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        if (line.find('\0') != std::string_view::npos) {
            throw LocatedError(located(source, number, "expected text, found binary data"));
        }
        for (const Words& words : comments.statements(line, number)) {
            run_at(words, source, number);
        }
    }
}

void Script::run_at(const Words& words, std::string_view source, std::size_t number) {
    place_ = located(source, number, "");
    try {
        if (!run(words)) {
            first_unknown_place_ = unknown_.empty() ? place_ : first_unknown_place_;
            const bool names_second =
                words.size() > 1 && (words[0].starts_with("set") || words[0] == "bind");
            unknown_.push_back(names_second ? words[0] + " " + words[1] : words[0]);
        }
    } catch (const LocatedError&) {
        throw;
    } catch (const Error& error) {
        if (!skips_bad_) {
            throw LocatedError(located(source, number, error.what()));
        }
        warnings_.push_back(located(source, number, error.what()) + "; skipped");
    }
}

bool Script::run(const Words& words) {
    const std::string& verb = words[0];
    if (commands_(words)) {
        return true;
    }
    if (verb == "exec") {
        require_usage(words, "exec FILE");
        exec(words[1]);
    } else if (verb == "metres_per_unit") {
        require_usage(words, "metres_per_unit NUMBER");
        const double metres = parse_number<double>(plain_number(words[1])).value_or(0.0);
        if (metres < 1e-6 || metres > 1e6) {
            throw Error("metres_per_unit: expected a number above 0, found " + in_quotes(words[1]));
        }
        length_scale_ = 1.0 / metres;
    } else if (verb == "toggle") {
        return toggle(words);
    } else if (words.size() > 1 &&
               (verb == "set" || verb == "seta" || verb == "sets" || verb == "setu")) {
        // Quake II may end a `set` with a flag.
        const bool has_flag = words.size() == 4 && (words[3] == "s" || words[3] == "u");
        return assign({words.begin() + 1, words.end() - (has_flag ? 1 : 0)});
    } else {
        return assign(words);
    }
    return true;
}

bool Script::toggle(const Words& words) {
    const Cvar* cvar = words.size() > 1 ? find_cvar(cvars_, words[1]) : nullptr;
    if (cvar == nullptr && words.size() > 1) {
        return false;
    }
    require_usage(words, "toggle CVAR");
    const float next = cvar->choices.empty() && cvar->get() != 0.0F ? 0.0F : cvar->get() + 1.0F;
    cvar->set(cvar->parse(number_text(next > cvar->limits.max ? 0.0F : next)));
    return true;
}

bool Script::assign(Words words) {
    drop_equals_sign(words);
    const Cvar* cvar = find_cvar(cvars_, words[0]);
    if (cvar == nullptr) {
        return false;
    }
    const double scale = cvar->has_length() ? length_scale_ : 1.0;
    if (metres_per_unit_ != nullptr && words.size() == 3) {
        const std::string value = words[1] + " " + words[2];
        if (trimmed(quantity_of(value, cvar->unit, *metres_per_unit_).number) == words[1]) {
            words = {words[0], value};
        }
    }
    require_usage(words, std::string{cvar->name} + " VALUE");
    cvar->set(metres_per_unit_ != nullptr
                  ? parse_quantity(*cvar, words[1], *metres_per_unit_, scale)
                  : cvar->parse(words[1], scale));
    return true;
}

void Script::exec(const std::string& name) {
    std::filesystem::path file =
        running_.empty() ? std::filesystem::path{name} : running_.back().parent_path() / name;
    if (!file.has_extension() && !files_.has(file)) {
        file += ".cfg";
    }
    // Quake configs name optional files, such as autoexec.cfg, as a matter of course.
    if (!running_.empty() && !files_.has(file)) {
        warnings_.push_back(place_ + "skipped " + in_quotes(name) + ", which does not exist");
    } else {
        run_file(file);
    }
}

std::vector<std::string> Script::warnings() const {
    constexpr std::size_t max_named = 5;
    std::vector<std::string> all = warnings_;
    if (!unknown_.empty()) {
        std::string summary = first_unknown_place_ + "skipped " + std::to_string(unknown_.size()) +
                              " unknown setting" + (unknown_.size() > 1 ? "s" : "");
        for (std::size_t i = 0; i < std::min(unknown_.size(), max_named); ++i) {
            summary += (i == 0 ? ": " : ", ") + in_quotes(unknown_[i]);
        }
        summary += unknown_.size() > max_named ? ", ..." : "";
        // A single unknown name is more likely a typo than another engine's cvar.
        all.push_back(summary + (unknown_.size() == 1 && !contains(unknown_[0], " ")
                                     ? suggestion(unknown_[0], names_of(cvars_))
                                     : ""));
    }
    return all;
}

}  // namespace strafelab
