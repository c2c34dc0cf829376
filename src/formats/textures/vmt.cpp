#include "formats/textures/vmt.hpp"

#include "base/text.hpp"
#include "formats/common/key_values.hpp"
#include "formats/textures/lookup.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strafelab {
namespace {

using Parameters = std::map<std::string, std::string, std::less<>>;

/// In lower case, with forward slashes, and with that ending.
std::string material_file(std::string_view folder, std::string_view name, std::string_view ending) {
    std::string file = lowered(trimmed(name));
    std::ranges::replace(file, '\\', '/');
    file.erase(0, file.find_first_not_of('/'));
    file += file.ends_with(ending) ? "" : ending;
    return std::string{folder} + file;
}

/// A value that is there already stays: a patch is read before what it patches.
void read_parameters(KeyValueReader& in, Parameters& parameters, bool is_patch) {
    while (const std::optional<KeyValueReader::Entry> entry = in.next()) {
        if (entry->value) {
            parameters.try_emplace(entry->key, *entry->value);
        } else if (is_patch && (entry->key == "insert" || entry->key == "replace")) {
            read_parameters(in, parameters, false);
        } else {
            in.skip(*entry);
        }
    }
}

/// `[r g b]` is out of 1, and `{r g b}` out of 255.
glm::vec3 parse_colour(std::string text) {
    const float full = contains(text, "{") ? 255.0F : 1.0F;
    std::ranges::replace_if(
        text,
        [](char c) {
            return contains("[]{}", {&c, 1});
        },
        ' ');
    return glm::clamp(parse_triple(text, 1e6F).value_or(glm::vec3{full}) / full, 0.0F, 1.0F);
}

}  // namespace

std::optional<SourceMaterial> read_material(std::string_view name, TextureFiles& files) {
    constexpr int deepest_patch = 8;
    constexpr std::size_t limit_mib = 1;
    std::string file = material_file("materials/", name, ".vmt");
    if (!files.has(file)) {
        return std::nullopt;
    }
    Parameters parameters;
    std::string shader = "patch";
    for (int depth = 0; depth < deepest_patch && shader == "patch"; ++depth) {
        const std::string text = decoded_text(files.read(file, limit_mib));
        KeyValueReader in{text, file};
        try {
            const std::optional<KeyValueReader::Entry> top = in.next();
            shader = top ? top->key : "";
            read_parameters(in, parameters, shader == "patch");
        } catch (const Error& error) {
            files.faults.emplace_back(error.what());
        }
        file = material_file("", parameters["include"], ".vmt");
        parameters.erase("include");
    }
    const auto number = [&parameters](const char* key, float fallback) {
        return parse_number<float>(trimmed(parameters[key])).value_or(fallback);
    };
    const bool has_holes = number("$alphatest", 0.0F) != 0.0F;
    return SourceMaterial{material_file("materials/", parameters["$basetexture"], ".vtf"),
                          parse_colour(parameters["$color"]), number("$translucent", 0.0F) != 0.0F,
                          has_holes ? std::optional{number("$alphatestreference", 0.5F)}
                                    : std::nullopt,
                          shader == "unlitgeneric"};
}

}  // namespace strafelab
