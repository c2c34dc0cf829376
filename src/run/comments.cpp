#include "run/comments.hpp"

#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "files/map_path.hpp"
#include "run/cells.hpp"
#include "run/directives.hpp"
#include "run/levels.hpp"
#include "run/zone_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

/// One way to read a `#` line.
struct Phrase {
    explicit Phrase(std::string_view text)
        : word(text.substr(0, text.find_first_of(" \t"))), keyword(lowered(word)),
          rest(trimmed(text.substr(word.size()))) {}

    std::string word;
    std::string keyword;
    std::string rest;
};

bool is_plain_word(std::string_view word) {
    word = word.substr(0, word.find_last_not_of(".,:;!?") + 1);
    return !word.empty() && word.find_first_of("0123456789_=/\\.") == std::string_view::npos &&
           word != "nan" && word != "inf";
}

/// "start of my run" does, and "start 1 2", "preset quak" and "set sv_frction 6" do not.
bool reads_as_sentence(const Phrase& phrase) {
    const std::vector<std::string_view> words = words_of(phrase.rest);
    const auto plain =
        static_cast<std::size_t>(std::count_if(words.begin(), words.end(), is_plain_word));
    if (phrase.word != phrase.keyword) {
        return true;
    }
    if (plain == 0 || 2 * plain < words.size()) {
        return false;
    }
    if (phrase.keyword == "start" || phrase.keyword == "velocity" || phrase.keyword == "state" ||
        phrase.keyword == "zone") {
        return plain > 1 || is_plain_word(words[0]);
    }
    return plain > 1 && !(words.size() == 2 && is_built_in_preset(words[0]));
}

/// Turns decimal commas into points. In a comma-separated file "1,250" may mean thousands, so it is
/// left alone, and whatever parses it reports the error.
std::string with_points(std::string_view text, char delimiter) {
    std::string result;
    for (const std::string_view word : words_of(text)) {
        const std::size_t value = word.find('=') + 1;
        const std::string_view number = word.substr(value);
        result += fmt::format("{}{}{}", result.empty() ? "" : " ", word.substr(0, value),
                              delimiter == ',' && as_thousands(number) ? std::string{number}
                                                                       : plain_number(number));
    }
    return result;
}

/// The path from the archive that holds the map onward, or just the file name.
std::filesystem::path without_folders(const std::filesystem::path& map) {
    std::filesystem::path rest;
    for (const std::filesystem::path& part : map) {
        if (!rest.empty() || file_type_by_name(part) == FileType::archive) {
            rest /= part;
        }
    }
    return rest.empty() ? map.filename() : rest;
}

void read_map_line(Run& run, const Phrase& phrase, const CommentLine& comment) {
    const std::filesystem::path folder = std::filesystem::path{run.source}.parent_path();
    std::string path = phrase.rest;
    run.map_line = comment.line;
    if (is_built_in_map(path) && comment.row == 0) {
        run.map = path;
        return;
    }
    std::error_code ignored;
    const bool exists = std::filesystem::is_regular_file(file_on_disk(folder / path), ignored);
    if (path.empty() || comment.row > 0 ||
        (!exists && !is_map(file_type_by_name(path)) && reads_as_sentence(phrase))) {
        throw Error("expected one 'map PATH' before the first row");
    }
    if (!exists) {
        std::replace(path.begin(), path.end(), '\\', '/');  // Written on Windows.
    }
    run.map = folder / path;
    // A run and its map that were sent together have lost their folders.
    if (const std::filesystem::path beside = folder / without_folders(path);
        !std::filesystem::exists(file_on_disk(*run.map), ignored) &&
        std::filesystem::is_regular_file(file_on_disk(beside), ignored)) {
        run.map = beside;
        run.warnings.push_back(located(
            run.source, comment.line,
            in_quotes(path) + " is missing, so the map of that name beside the run is used"));
    }
}

LapCategory parse_lap_category(std::string_view text) {
    constexpr std::string_view bonus = "bonus-";
    LapCategory category;
    for (const std::string_view word : words_of(text)) {
        const double track = word.starts_with(bonus)
                                 ? parse_number<double>(word.substr(bonus.size())).value_or(0)
                                 : 0;
        if (track >= 1 && track <= most_tracks) {
            category.track = static_cast<int>(track);
        } else if (word == "launcher") {
            category.used_launcher = true;
        } else {
            throw Error("lap-category: expected 'launcher' or 'bonus-N', found " + in_quotes(word));
        }
    }
    return category;
}

void read_phrase(Run& run, const Phrase& phrase, const CommentLine& comment, char delimiter) {
    const std::string text = with_points(lowered(phrase.rest), delimiter);
    if (phrase.keyword == "map") {
        read_map_line(run, phrase, comment);
    } else if (phrase.keyword == "map-hash") {
        if (text.find_first_not_of("0123456789abcdef") != std::string::npos) {
            throw Error("map-hash: expected hexadecimal digits, found " + in_quotes(phrase.rest));
        }
        run.map_hash = text;
    } else if (phrase.keyword == "lap-time") {
        const double seconds = parse_number<double>(plain_number(text)).value_or(0.0);
        if (seconds <= 0.0 || seconds > 1e9) {
            throw Error("lap-time: expected seconds, found " + in_quotes(phrase.rest));
        }
        run.lap_time = seconds;
    } else if (phrase.keyword == "lap-category") {
        run.lap_category = parse_lap_category(text);
    } else if (phrase.keyword == "zone") {
        if (run.zones.size() == most_timer_zones) {
            throw Error(fmt::format("a run may have up to {} zones", most_timer_zones));
        }
        run.zones.push_back(parse_zone_words(text));
    } else {
        const auto kind =
            std::find(directive_names.begin(), directive_names.end(), phrase.keyword) -
            directive_names.begin();
        Directive directive{static_cast<Directive::Kind>(kind), text, comment.row, comment.line};
        check(directive);
        if (const std::optional<float> scale = mesh_scale_in(directive)) {
            run.mesh_scale = *scale;
        } else {
            run.directives.push_back(std::move(directive));
        }
    }
}

/// The line as it was typed and then, if that is another thing, as words spread over cells.
std::vector<Phrase> phrases_of(std::string_view line, char delimiter) {
    const std::string typed = comment_of(line).value_or("");
    const std::size_t gap = typed.find_first_of(" ,;\t");
    const bool shows_delimiter = gap != std::string::npos && typed[gap] != ' ';
    std::vector<Phrase> phrases{
        Phrase{typed}, Phrase{comment_in_cells(line, shows_delimiter ? typed[gap] : delimiter)}};
    std::erase_if(phrases, [](const Phrase& phrase) { return !is_run_keyword(phrase.keyword); });
    return phrases;
}

std::vector<std::string_view> run_keywords() {
    std::vector<std::string_view> keywords{"map", "map-hash", "lap-time", "lap-category", "zone"};
    keywords.insert(keywords.end(), directive_names.begin(), directive_names.end());
    return keywords;
}

bool is_valid_directive(const std::string& text, char delimiter) {
    const Phrase phrase{text};
    if (phrase.rest.empty() || phrase.keyword == "map") {
        return is_map(file_type_by_name(phrase.rest)) || is_built_in_map(phrase.rest);
    }
    try {
        Run scratch;
        read_phrase(scratch, phrase, {}, delimiter);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// The directive that a comment would be if its first word were spelt right, or if a `set` or
/// `event` stood before it. Empty if there is none.
std::string intended_directive(const Phrase& comment, char delimiter) {
    constexpr std::size_t longest_keyword = 8;
    if (comment.rest.empty() && action_named(comment.word)) {
        return "event " + comment.word;
    }
    if (contains(comment.keyword, "_") && words_of(comment.rest).size() == 1 &&
        is_valid_directive("set " + comment.word + " " + comment.rest, delimiter)) {
        return "set " + comment.word + " " + comment.rest;
    }
    for (const std::string_view keyword : run_keywords()) {
        const std::size_t distance =
            edit_distance(comment.keyword.substr(0, 2 * longest_keyword), keyword);
        std::string corrected = std::string{keyword} + " " + comment.rest;
        // One letter more or less than a long keyword is a typo, whatever follows it.
        const bool is_typo = distance == 1 && keyword.size() > 5 &&
                             words_of(comment.rest).size() == 1 &&
                             comment.keyword.front() == keyword.front();
        if (is_typo || (distance <= 2 && is_valid_directive(corrected, delimiter))) {
            return corrected;
        }
    }
    return {};
}

}  // namespace

bool is_run_keyword(std::string_view word) {
    return std::ranges::count(run_keywords(), lowered(word)) > 0;
}

std::optional<int> version_in(std::string_view line) {
    std::string text = lowered(line);
    std::replace_if(
        text.begin(), text.end(),
        [](char c) {
            return contains("#,;\"", {&c, 1});
        },
        ' ');
    const std::vector<std::string_view> words = words_of(text);
    if (words.empty() || words[0] != "strafelab-run") {
        return std::nullopt;
    }
    const std::string_view stated = words.size() > 1 ? words[1] : "";
    const double version = parse_number<double>(stated).value_or(0.0);
    if (version > run_format_version) {
        throw Error(fmt::format(
            "this is strafelab-run {}, from a newer release; this one reads up to version {}",
            stated, run_format_version));
    }
    if (version < 1.0) {
        throw Error("expected a version after strafelab-run, found " + in_quotes(stated));
    }
    return static_cast<int>(version);
}

std::string read_comment(Run& run, const CommentLine& comment, char delimiter) {
    const std::vector<Phrase> phrases = phrases_of(comment.text, delimiter);
    const std::string typed = comment_of(comment.text).value_or("");
    std::string prose = delimiter == ',' && comment.text.starts_with('#')
                            ? std::string{trimmed(comment.text)}
                            : "# " + typed;
    std::string fault;
    for (const Phrase& phrase : phrases) {
        try {
            read_phrase(run, phrase, comment, delimiter);
            return fmt::format("# {} {}", phrase.keyword,
                               phrase.keyword == "map" ? phrase.rest
                                                       : with_points(phrase.rest, delimiter));
        } catch (const Error& error) {
            fault = fault.empty() ? error.what() : fault;
        }
    }
    if (phrases.empty()) {
        const std::string word = typed.substr(0, typed.find_first_of(":="));
        const std::string intended = intended_directive(Phrase{typed}, delimiter);
        if (is_run_keyword(word)) {
            fault = "a directive has a space after " + in_quotes(word);
        } else if (!intended.empty()) {
            fault =
                in_quotes(typed) + " is no directive; did you mean " + in_quotes(intended) + "?";
        } else {
            return prose;
        }
    } else if (!reads_as_sentence(phrases.back())) {
        throw Error(fault);
    }
    run.warnings.push_back(
        located(run.source, comment.line, "took this line for a comment (" + fault + ")"));
    return prose;
}

}  // namespace strafelab
