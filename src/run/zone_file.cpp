#include "run/zone_file.hpp"

#include "base/text.hpp"
#include "collision/polyhedron.hpp"
#include "level/level.hpp"
#include "run/levels.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace strafelab {
namespace {

using ZoneJson = nlohmann::json;

/// Keys may be in any letter case. Null if it is absent.
const ZoneJson* field_of(const ZoneJson& zone, std::string_view key) {
    for (auto field = zone.begin(); field != zone.end(); ++field) {
        if (lowered(field.key()) == key && !field->is_null()) {
            return &*field;
        }
    }
    return nullptr;
}

glm::vec3 point_in(const ZoneJson& zone, std::string_view key) {
    const ZoneJson* const point = field_of(zone, key);
    const auto is_coordinate = [](const ZoneJson& part) {
        return part.is_number() && std::abs(part.get<double>()) <= world_limit;
    };
    if (point == nullptr || !point->is_array() || point->size() != 3 ||
        !std::all_of(point->begin(), point->end(), is_coordinate)) {
        throw Error(fmt::format("{}: expected three numbers within {}", key, world_limit));
    }
    return {(*point)[0].get<float>(), (*point)[1].get<float>(), (*point)[2].get<float>()};
}

int whole_number_in(const ZoneJson& zone, std::string_view key, int least, int most) {
    const ZoneJson* const field = field_of(zone, key);
    const double number =
        field == nullptr ? 0.0 : (field->is_number() ? field->get<double>() : most + 1.0);
    if (number < least || number > most) {
        throw Error(fmt::format("{}: expected a number from {} to {}", key, least, most));
    }
    return static_cast<int>(number);
}

TimerZone zone_of_type(const std::string& name, const ZoneJson& json) {
    const glm::vec3 a = point_in(json, "point_a");
    const glm::vec3 b = point_in(json, "point_b");
    TimerZone zone{name, whole_number_in(json, "track", 0, most_tracks), glm::min(a, b),
                   glm::max(a, b)};
    // A flat box could not be touched.
    zone.high = glm::max(zone.high, zone.low + 1.0F);
    if (const ZoneJson* required = field_of(json, "required");
        name == "stage" && zone.track == 0 && required != nullptr && *required == true) {
        zone.type = required_stage;
    }
    if (name == "start" || name == "stage" || name == required_stage) {
        zone.data = whole_number_in(json, "data", -1000000, 1000000);
    }
    zone.destination = zone.type == "teleport" ? point_in(json, "dest") : zone.destination;
    return zone;
}

TimerZone zone_of(const ZoneJson& json) {
    constexpr auto types_in_use = std::to_array<std::string_view>(
        {"start", "stage", required_stage, "end", "stop", "respawn", "slay", "teleport"});
    const ZoneJson* const type = json.is_object() ? field_of(json, "type") : nullptr;
    std::string name =
        type != nullptr && type->is_string() ? lowered(trimmed(type->get<std::string>())) : "";
    if (name.empty()) {
        throw Error("expected an object with a 'type', such as \"start\"");
    }
    std::ranges::replace_if(
        name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-'; }, '_');
    try {
        return zone_of_type(name, json);
    } catch (const Error&) {
        if (std::ranges::count(types_in_use, name) > 0) {
            throw;
        }
        return {name, 0, zero_vector, glm::vec3{1.0F}};  // It is only counted.
    }
}

std::string coordinates_text(glm::vec3 point, std::string_view gap) {
    return fmt::format("{1}{0}{2}{0}{3}", gap, number_text(point.x), number_text(point.y),
                       number_text(point.z));
}

}  // namespace

TimerZones parse_zones(std::string_view text, std::string_view source) {
    constexpr int deepest = 8;
    const auto limit_depth = [source](int depth, ZoneJson::parse_event_t /*event*/,
                                      ZoneJson& /*value*/) {
        if (depth > deepest) {
            throw Error(located(source, 0, "expected a list of zones, found lists within lists"));
        }
        return true;
    };
    if (text.size() > zone_file_limit_mib << 20U) {
        throw Error(located(source, 0, "the zones are larger than the limit of 1 MiB"));
    }
    ZoneJson json;
    try {
        json = ZoneJson::parse(text, limit_depth, true, true);
    } catch (const ZoneJson::exception& error) {
        const std::string_view cause = error.what();
        throw Error(located(source, 0, one_line(cause.substr(cause.find("] ") + 2, 200))));
    }
    if (!json.is_array() || json.size() > most_timer_zones) {
        throw Error(
            located(source, 0, fmt::format("expected a list of up to {} zones", most_timer_zones)));
    }
    TimerZones zones;
    for (const ZoneJson& each : json) {
        try {
            zones.push_back(zone_of(each));
        } catch (const Error& error) {
            throw Error(
                located(source, 0, fmt::format("zone {}: {}", zones.size() + 1, error.what())));
        }
    }
    return zones;
}

std::string zone_words(const TimerZone& zone) {
    return fmt::format("{} {} {} {} {}{}", zone.type, zone.track, zone.data,
                       coordinates_text(zone.low, " "), coordinates_text(zone.high, " "),
                       zone.type == "teleport" ? " " + coordinates_text(zone.destination, " ")
                                               : "");
}

TimerZone parse_zone_words(std::string_view text) {
    const std::vector<std::string_view> words = words_of(text);
    if (words.size() != 9 && words.size() != 12) {
        throw Error("expected 'zone TYPE TRACK DATA X Y Z X Y Z', found " + in_quotes(text));
    }
    const auto number = [&words](std::size_t at) {
        constexpr float out_of_range = 1e30F;
        return at < words.size() ? parse_number<float>(words[at]).value_or(out_of_range)
                                 : out_of_range;
    };
    const auto point = [&number](std::size_t at) {
        return ZoneJson::array({number(at), number(at + 1), number(at + 2)});
    };
    return zone_of({{"type", words[0]},
                    {"track", number(1)},
                    {"data", number(2)},
                    {"point_a", point(3)},
                    {"point_b", point(6)},
                    {"dest", point(9)}});
}

std::string zone_file_text(const TimerZones& zones) {
    std::string text;
    for (const TimerZone& zone : zones) {
        const bool is_required = zone.type == required_stage;
        text +=
            fmt::format(R"({}  {{"type": "{}", "track": {}, "point_a": [{}], "point_b": [{}])",
                        text.empty() ? "" : ",\n", is_required ? "stage" : zone.type, zone.track,
                        coordinates_text(zone.low, ", "), coordinates_text(zone.high, ", "));
        text += zone.data != 0 ? fmt::format(R"(, "data": {})", zone.data) : "";
        text += is_required ? R"(, "required": true)" : "";
        text += zone.type == "teleport"
                    ? fmt::format(R"(, "dest": [{}])", coordinates_text(zone.destination, ", "))
                    : "";
        text += '}';
    }
    return "[\n" + text + "\n]\n";
}

std::string zone_file_name(const std::filesystem::path& map) {
    return map_stem(map) + ".json";
}

TimerZones zones_beside(const MapText& map) {
    const std::string name = zone_file_name(map.name);
    const Files::Name folder = map.name_in_files.parent_path();
    for (const Files::Name& file :
         {folder / name, Files::Name{name}, Files::Name{"zones"} / name}) {
        constexpr std::size_t any_json_limit_mib = 64;
        const std::string text =
            map.files.has(file) ? map.files.text(file, any_json_limit_mib) : "";
        // It may be something else with the map's name, such as an exported tuning.
        const bool is_other = trimmed(text).starts_with('{') && !contains(lowered(text), "point_a");
        if (!trimmed(text).empty() && !is_other) {
            return parse_zones(text, file.generic_string());
        }
    }
    return {};
}

}  // namespace strafelab
