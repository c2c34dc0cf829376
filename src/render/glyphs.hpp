#pragma once

#include <glm/vec2.hpp>
#include <stb_truetype.h>

#include <array>
#include <string_view>
#include <vector>

namespace strafelab {

/// A glyph atlas of the typeface's Latin-1 letters, regular and bold.
class Glyphs {
public:
    static constexpr int atlas_size = 2048;

    /// One letter. Positions are in text heights from the start of the baseline, with y down.
    struct Quad {
        glm::vec2 low{0.0F};
        glm::vec2 high{0.0F};
        glm::vec2 uv_low{0.0F};
        glm::vec2 uv_high{0.0F};
    };

    struct Line {
        std::vector<Quad> quads;
        float width = 0.0F;
    };

    Glyphs();

    [[nodiscard]] const std::vector<unsigned char>& coverage() const { return coverage_; }

    /// A texture coordinate at which the atlas is opaque.
    [[nodiscard]] static glm::vec2 solid_uv() { return glm::vec2{1.0F}; }

    /// The text may be UTF-8, or bytes in which the top bit marks Quake's coloured letters.
    [[nodiscard]] Line set(std::string_view text, bool bold) const;

private:
    static constexpr int first_letter = 32;
    static constexpr int letter_count = 224;

    std::vector<unsigned char> coverage_;
    std::array<std::array<stbtt_packedchar, letter_count>, 2> letters_{};
};

}  // namespace strafelab
