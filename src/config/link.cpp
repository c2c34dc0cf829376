#include "config/link.hpp"

#include "base/text.hpp"
#include "config/preferences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

constexpr std::size_t longest_link = 8192;

/// The preset comes first, wherever the link has it.
std::vector<Assignment> parts_of_link(std::string_view rest) {
    std::vector<Assignment> parts;
    while (!rest.empty()) {
        const std::string part = percent_decoded(rest.substr(0, rest.find('&')));
        rest.remove_prefix(std::min(rest.find('&'), rest.size() - 1) + 1);
        const std::size_t sign = part.find('=');
        if (!trimmed(part).empty()) {
            parts.push_back(
                {lowered(trimmed(part.substr(0, sign))),
                 sign == std::string::npos ? "" : std::string{trimmed(part.substr(sign + 1))}});
        }
    }
    std::stable_partition(parts.begin(), parts.end(),
                          [](const Assignment& part) { return part.name == "preset"; });
    return parts;
}

int station_in(std::string_view text) {
    const float number = parse_number<float>(text).value_or(0.0F);
    if (number < 1.0F || number > 1e6F || number != std::floor(number)) {
        throw Error("station: expected a whole number from 1, found " + in_quotes(text));
    }
    return static_cast<int>(number);
}

void add_link_part(Link& link, const Assignment& part) {
    Tuning tuning = link.tuning.value_or(tuning_of("default"));
    Preferences preferences;
    const Cvars feel = cvars_of(tuning);
    const Cvars personal = cvars_of(preferences);
    if (part.name == "preset") {
        link.tuning = tuning_of(part.value);
    } else if (part.name == "station") {
        link.station = station_in(part.value);
    } else if (part.name == "fov") {
        link.fov = require_cvar(personal, part.name).parse(part.value);
    } else if (const Cvar* cvar = find_cvar(feel, part.name)) {
        cvar->set(cvar->parse(part.value));
        link.tuning = tuning;
    } else {
        throw Error(in_quotes(part.name) + " is no movement or view cvar");
    }
}

}  // namespace

bool is_link(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line);
    const std::size_t mark = words.empty() ? std::string_view::npos : words[0].find('#');
    return mark != std::string_view::npos && !words[0].starts_with("//") &&
           contains(words[0].substr(mark), "=");
}

Link read_link(std::string_view address, std::vector<std::string>& problems) {
    if (address.size() > longest_link) {
        problems.push_back(fmt::format("The link is longer than {} characters", longest_link));
        return {};
    }
    address.remove_prefix(contains(address, "#") ? address.find('#') + 1 : address.size());
    // Mail and chat programs put brackets or quotes around an address.
    address = address.substr(0, address.find_last_not_of(" >)\"'") + 1);
    Link link;
    for (const Assignment& part : parts_of_link(address)) {
        try {
            add_link_part(link, part);
        } catch (const Error& error) {
            problems.push_back(fmt::format("Skipped a part of the link: {}", error.what()));
        }
    }
    return link;
}

std::string link_text(const Link& link) {
    std::string text;
    const auto add = [&text](std::string_view name, std::string_view value) {
        text += fmt::format("{}{}={}", text.empty() ? '#' : '&', name, value);
    };
    if (link.tuning) {
        add("preset", link.tuning->preset);
        for (const Assignment& change : differences(tuning_of(link.tuning->preset), *link.tuning)) {
            add(change.name, change.value);
        }
    }
    if (link.fov) {
        add("fov", number_text(*link.fov));
    }
    if (link.station) {
        add("station", std::to_string(*link.station));
    }
    return text;
}

}  // namespace strafelab
