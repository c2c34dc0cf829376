#include "render/glyphs.hpp"

#include "render/gl.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

constexpr float glyph_pixels = 88.0F;

/// The atlas's last rows are opaque, for drawing sign boards. There are many, so that its mipmaps
/// stay opaque.
constexpr int solid_rows = 256;

/// Removes the first character of the text, and returns the nearest one in Latin-1.
unsigned take_letter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    bool is_utf8 = length >= 2 && length <= std::min<std::size_t>(4, text.size());
    unsigned letter = lead & (0x7FU >> length);
    for (std::size_t i = 1; is_utf8 && i < length; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        is_utf8 = std::countl_one(next) == 1;
        letter = letter << 6U | (next & 0x3FU);
    }
    text.remove_prefix(is_utf8 ? length : 1);
    if (!is_utf8) {
        return lead & 0x7FU;
    }
    constexpr std::u32string_view typographic =
        U"\u2013\u2014\u2018\u2019\u201C\u201D\u2190\u2192\u2212";
    const std::size_t known = typographic.find(static_cast<char32_t>(letter));
    if (known != std::u32string_view::npos) {
        return static_cast<unsigned char>("--''\"\"<>-"[known]);
    }
    return letter <= 0xFFU ? letter : unsigned{'?'};
}

}  // namespace

Glyphs::Glyphs() : coverage_(std::size_t{atlas_size} * atlas_size) {
    constexpr int padding = 14;
    stbtt_pack_context packer{};
    stbtt_PackBegin(&packer, coverage_.data(), atlas_size, atlas_size - solid_rows, 0, padding,
                    nullptr);
    for (std::size_t weight = 0; weight < letters_.size(); ++weight) {
        const auto* const font =
            reinterpret_cast<const unsigned char*>(font_files()[weight].bytes.data());
        stbtt_PackFontRange(&packer, font, 0, glyph_pixels, first_letter, letter_count,
                            letters_[weight].data());
    }
    stbtt_PackEnd(&packer);
    std::fill(coverage_.end() - std::ptrdiff_t{solid_rows} * atlas_size, coverage_.end(), 255);
}

Glyphs::Line Glyphs::set(std::string_view text, bool bold) const {
    Line line;
    glm::vec2 pen{0.0F};
    while (!text.empty()) {
        const unsigned letter = take_letter(text);
        stbtt_aligned_quad quad{};
        const int index = std::max(static_cast<int>(letter) - first_letter, 0);
        stbtt_GetPackedQuad(letters_[bold ? 1 : 0].data(), atlas_size, atlas_size, index, &pen.x,
                            &pen.y, &quad, 0);

        // Far away a letter blurs beyond its own edge, so leave it room.
        constexpr float room = 4.0F;
        const glm::vec2 uv_room{room / atlas_size};
        line.quads.push_back({(glm::vec2{quad.x0, quad.y0} - room) / glyph_pixels,
                              (glm::vec2{quad.x1, quad.y1} + room) / glyph_pixels,
                              glm::vec2{quad.s0, quad.t0} - uv_room,
                              glm::vec2{quad.s1, quad.t1} + uv_room});
    }
    line.width = pen.x / glyph_pixels;
    return line;
}

}  // namespace strafelab
