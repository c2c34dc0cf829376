#include "formats/textures/shader_scripts.hpp"

#include "base/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

constexpr std::size_t most_stages = 8;

/// Splits a script into statements: a brace, or the words up to a brace or the end of a line.
class Statements {
public:
    explicit Statements(std::string_view text) : rest_(text) {}

    /// False at the end.
    bool next() {
        words_.fill({});
        std::size_t count = 0;
        while (!rest_.empty()) {
            const bool is_brace = rest_[0] == '{' || rest_[0] == '}';
            if (count > 0 && (is_brace || rest_[0] == '\n' || rest_[0] == '\r')) {
                break;
            }
            if (is_brace) {
                words_[0] = take(1);
                return true;
            }
            if (const std::string_view word = take_word(); !word.empty() && count < words_.size()) {
                words_[count++] = word;
            }
        }
        return count > 0;
    }

    /// Empty if there is no such word.
    std::string_view operator[](std::size_t index) const { return words_[index]; }

    [[nodiscard]] glm::vec2 pair_at(std::size_t index) const {
        return glm::clamp(glm::vec2{parse_number<float>(words_[index]).value_or(0.0F),
                                    parse_number<float>(words_[index + 1]).value_or(0.0F)},
                          -256.0F, 256.0F);
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Empty for a space or a comment.
    std::string_view take_word() {
        if (rest_.starts_with("//")) {
            take(rest_.find_first_of("\r\n"));
        } else if (rest_.starts_with("/*")) {
            take(rest_.find("*/", 2));
            take(2);
        } else if (is_space(rest_[0]) || rest_[0] == '"') {
            take(1);
        } else {
            return take(static_cast<std::size_t>(std::find_if(rest_.begin(), rest_.end(),
                                                              [](char c) {
                                                                  return is_space(c) || c == '{' ||
                                                                         c == '}' || c == '"';
                                                              }) -
                                                 rest_.begin()));
        }
        return {};
    }

    std::string_view rest_;
    std::array<std::string_view, 4> words_;
};

Factor factor_named(std::string_view name) {
    constexpr std::array<std::string_view, 8> names{"gl_zero",      "gl_one",
                                                    "gl_src_color", "gl_one_minus_src_color",
                                                    "gl_src_alpha", "gl_one_minus_src_alpha",
                                                    "gl_dst_color", "gl_one_minus_dst_color"};
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? Factor::one : static_cast<Factor>(found - names.begin());
}

Blend blend_of(const Statements& line) {
    if (line[1] == "filter") {
        return {Factor::colour_behind, Factor::zero};
    }
    return line[1] == "blend" ? alpha_blend : Blend{factor_named(line[1]), factor_named(line[2])};
}

void add_to_stage(Stage& stage, const Statements& line) {
    if (line[0] == "map" || line[0] == "clampmap" || line[0] == "animmap") {
        stage.image = line[line[0] == "animmap" ? 2 : 1];
        stage.clamps = line[0] == "clampmap";
        stage.is_lit = stage.is_lit || stage.image == "$lightmap";
    } else if (line[0] == "blendfunc") {
        stage.blend = blend_of(line);
    } else if (line[0] == "alphafunc") {
        stage.holes = line[1] == "gt0"
                          ? Holes::at_zero
                          : (line[1] == "lt128" ? Holes::from_half : Holes::below_half);
    } else if (line[0] == "rgbgen") {
        stage.is_lit = stage.is_lit || line[1].ends_with("vertex") || line[1] == "lightingdiffuse";
    } else if (line[0] == "tcgen") {
        stage.is_mirrored = line[1] == "environment";
    } else if (line[0] == "tcmod") {
        stage.is_still = false;
        if (line[1] == "scale") {
            stage.drift = {stage.drift.scale * line.pair_at(2),
                           stage.drift.speed * line.pair_at(2)};
        } else if (line[1] == "scroll") {
            stage.drift.speed += line.pair_at(2);
        }
    }
}

void add_to_shader(Shader& shader, const Statements& line) {
    if (line[0] == "cull") {
        shader.is_two_sided = line[1] == "none" || line[1] == "disable" || line[1] == "twosided";
    } else if (line[0] == "qer_editorimage") {
        shader.editor_image = line[1];
    } else if (line[0] == "skyparms") {
        shader.is_sky = true;
        shader.sky_box = line[1] == "-" ? "" : line[1];
    } else if (line[0] == "surfaceparm" && line[1] == "sky") {
        shader.is_sky = true;
    }
}

/// Reads from just after a shader's opening brace. False on a fault.
bool read_body(Statements& line, Shader& shader) {
    std::optional<Stage> stage;
    while (line.next()) {
        if (line[0] == "{") {
            if (stage) {
                return false;
            }
            stage.emplace();
        } else if (line[0] != "}") {
            stage ? add_to_stage(*stage, line) : add_to_shader(shader, line);
        } else if (!stage) {
            return true;
        } else {
            if (shader.stages.size() < most_stages) {
                shader.stages.push_back(*stage);
            }
            stage.reset();
        }
    }
    return false;
}

}  // namespace

void read_shaders(std::string_view script, const std::set<std::string, std::less<>>& wanted,
                  Shaders& shaders) {
    std::string text = lowered(script);
    std::replace(text.begin(), text.end(), '\\', '/');
    std::string_view name;
    for (Statements line{text}; line.next();) {
        if (line[0] != "{") {
            name = line[0];
            continue;
        }
        Shader shader;
        if (!read_body(line, shader)) {
            return;
        }
        if (wanted.contains(name)) {
            shaders.try_emplace(std::string{name}, std::move(shader));
        }
    }
}

}  // namespace strafelab
