#include "formats/mesh/gltf_json.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

/// Some exporters write 3.0 for 3.
bool is_whole(const nlohmann::json& value) {
    const double number = value.is_number() ? value.get<double>() : -1.0;
    return number >= 0.0 && number <= 4294967295.0 && number == std::floor(number);
}

std::optional<std::string> text_of_extra(const nlohmann::json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "1" : "0";
    }
    if (value.is_number()) {
        return number_text(value.get<double>());
    }
    if (!value.is_array()) {
        return std::nullopt;
    }
    std::string text;
    for (const nlohmann::json& part : value) {
        if (!part.is_number()) {
            return std::nullopt;
        }
        text.append(text.empty() ? "" : " ").append(number_text(part.get<double>()));
    }
    return text;
}

/// Parsed JSON takes many times the memory of its text.
void limit_structure(std::string_view json) {
    constexpr int deepest = 64;
    constexpr std::size_t most_objects = 500000;
    constexpr std::size_t most_values = 8 * most_objects;
    int depth = 0;
    std::size_t objects = 0;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        in_string = in_string != (c == '"');
        if (in_string) {
            at += c == '\\' ? 1 : 0;
            continue;
        }
        depth += (c == '{' || c == '[' ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
        objects += c == '{' ? 1 : 0;
        values += c == ',' || c == '[' ? 1 : 0;
        if (depth > deepest || objects > most_objects || values > most_values) {
            throw GltfError(
                fmt::format("its JSON passes the limit of {} objects, {} values or {} levels",
                            most_objects, most_values, deepest));
        }
    }
}

}  // namespace

GltfObject::GltfObject(const nlohmann::json& json, std::string title)
    : json_(&json), title_(std::move(title)) {
    if (!json.is_object()) {
        fail("is no JSON object");
    }
}

const nlohmann::json* GltfObject::find(const char* key) const {
    const auto found = json_->find(key);
    return found == json_->end() ? nullptr : &*found;
}

void GltfObject::fail(std::string_view cause) const {
    throw GltfError(fmt::format("{}{}{}", title_, title_.empty() ? "" : " ", cause));
}

void GltfObject::require(bool holds, const char* key, std::string_view expected) const {
    if (!holds) {
        const nlohmann::json* const value = find(key);
        fail(value == nullptr ? fmt::format("has no {}", key)
                              : fmt::format("has a bad {}: expected {}, found {}", key, expected,
                                            in_quotes(value->dump(-1, ' ', true))));
    }
}

GltfObject GltfObject::object(const char* key) const {
    static const nlohmann::json empty = nlohmann::json::object();
    const nlohmann::json* const value = find(key);
    require(value == nullptr || value->is_object(), key, "an object");
    return {value != nullptr ? *value : empty, title_};
}

GltfObject GltfObject::extension(const char* name) const {
    return object("extensions").object(name);
}

bool GltfObject::has_extension(const char* name) const {
    return has("extensions") && object("extensions").has(name);
}

std::size_t GltfObject::length(const char* key) const {
    const nlohmann::json* const value = find(key);
    require(value == nullptr || value->is_array(), key, "an array");
    return value != nullptr ? value->size() : 0;
}

GltfObject GltfObject::item(const char* key, std::size_t index, std::string_view kind) const {
    if (index >= length(key)) {
        fail(fmt::format("refers to {} {}, but has {} of them", kind, index, length(key)));
    }
    GltfObject found{(*find(key))[index],
                     fmt::format("{}{}{} {}", title_, title_.empty() ? "" : ", ", kind, index)};
    if (const nlohmann::json* const name = found.find("name");
        name != nullptr && name->is_string()) {
        found.title_ += " " + in_quotes(found.text("name"));
    }
    return found;
}

std::size_t GltfObject::whole(const char* key, std::optional<std::size_t> fallback) const {
    const nlohmann::json* const value = find(key);
    if (value == nullptr && fallback) {
        return *fallback;
    }
    require(value != nullptr && is_whole(*value), key, "a whole number from 0");
    return json_->at(key).get<std::size_t>();
}

double GltfObject::number(const char* key, double fallback) const {
    const nlohmann::json* const value = find(key);
    require(value == nullptr || value->is_number(), key, "a number");
    return value != nullptr ? value->get<double>() : fallback;
}

bool GltfObject::flag(const char* key, bool fallback) const {
    const nlohmann::json* const value = find(key);
    require(value == nullptr || value->is_boolean(), key, "true or false");
    return value != nullptr ? value->get<bool>() : fallback;
}

std::string_view GltfObject::text(const char* key) const {
    const nlohmann::json* const value = find(key);
    require(value == nullptr || value->is_string(), key, "a string");
    return value != nullptr ? value->get_ref<const std::string&>() : std::string_view{};
}

std::vector<double> GltfObject::numbers(const char* key, std::vector<double> fallback) const {
    const nlohmann::json* const value = find(key);
    if (value == nullptr) {
        return fallback;
    }
    require(value->is_array() && value->size() == fallback.size() &&
                std::all_of(value->begin(), value->end(),
                            [](const nlohmann::json& part) { return part.is_number(); }),
            key, fmt::format("{} numbers", fallback.size()));
    return value->get<std::vector<double>>();
}

std::vector<std::size_t> GltfObject::indices(const char* key) const {
    std::vector<std::size_t> all(length(key));
    for (std::size_t i = 0; i < all.size(); ++i) {
        const nlohmann::json& value = json_->at(key)[i];
        require(is_whole(value), key, "whole numbers from 0");
        all[i] = value.get<std::size_t>();
    }
    return all;
}

std::vector<std::string_view> GltfObject::texts(const char* key) const {
    std::vector<std::string_view> all(length(key));
    for (std::size_t i = 0; i < all.size(); ++i) {
        const nlohmann::json& value = json_->at(key)[i];
        require(value.is_string(), key, "strings");
        all[i] = value.get_ref<const std::string&>();
    }
    return all;
}

std::vector<GltfObject::Extra> GltfObject::extras() const {
    std::vector<Extra> all;
    if (const nlohmann::json* const extras = find("extras");
        extras != nullptr && extras->is_object()) {
        for (auto member = extras->begin(); member != extras->end(); ++member) {
            all.push_back({member.key(), text_of_extra(*member), member->is_string()});
        }
    }
    return all;
}

nlohmann::json parse_gltf_json(std::string_view text) {
    limit_structure(text);
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view said = error.what();
        const std::size_t start = said.find("] ") + 2;
        throw GltfError(
            "is not glTF: " +
            one_line(said.substr(start, std::min(said.find("; last read"), start + 160) - start)));
    }
}

}  // namespace strafelab
