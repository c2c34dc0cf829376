#pragma once

// A glTF file's JSON, read with checks. A value of the wrong type is never taken for its default.

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// What is wrong with a glTF file, without the file's name.
class GltfError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One object of the JSON, to which it refers. Its getters throw a `GltfError` that names it.
class GltfObject {
public:
    /// `title` is such as "node 3 'Floor'".
    GltfObject(const nlohmann::json& json, std::string title);

    [[nodiscard]] bool has(const char* key) const { return find(key) != nullptr; }

    /// An empty object if there is no such key.
    [[nodiscard]] GltfObject object(const char* key) const;
    [[nodiscard]] GltfObject extension(const char* name) const;
    [[nodiscard]] bool has_extension(const char* name) const;

    /// Of an array; 0 if there is no such key.
    [[nodiscard]] std::size_t length(const char* key) const;
    /// An object in an array. `kind` is what to call it.
    [[nodiscard]] GltfObject item(const char* key, std::size_t index, std::string_view kind) const;

    /// An index, count or offset. Without a fallback it is required.
    [[nodiscard]] std::size_t whole(const char* key,
                                    std::optional<std::size_t> fallback = {}) const;
    [[nodiscard]] double number(const char* key, double fallback) const;
    [[nodiscard]] bool flag(const char* key, bool fallback) const;
    [[nodiscard]] std::string_view text(const char* key) const;

    /// As many as `fallback` has.
    [[nodiscard]] std::vector<double> numbers(const char* key, std::vector<double> fallback) const;
    [[nodiscard]] std::vector<std::size_t> indices(const char* key) const;
    [[nodiscard]] std::vector<std::string_view> texts(const char* key) const;

    /// One member of an object's `extras`. A number is written out, true and false are 1 and 0, and
    /// an array of numbers has spaces between them. Any other value has no text.
    struct Extra {
        std::string key;
        std::optional<std::string> text;
        bool is_string = false;
    };
    /// In the order of their keys. None if `extras` is not an object, which glTF allows.
    [[nodiscard]] std::vector<Extra> extras() const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    [[nodiscard]] const nlohmann::json* find(const char* key) const;
    void require(bool holds, const char* key, std::string_view expected) const;

    const nlohmann::json* json_;
    std::string title_;
};

/// Throws `GltfError` for bad syntax, and for JSON that is too large or too deep.
[[nodiscard]] nlohmann::json parse_gltf_json(std::string_view text);

}  // namespace strafelab
