#include "base/maths.hpp"
#include "base/text.hpp"
#include "render/props.hpp"

#include <algorithm>

namespace strafelab {
namespace {

struct TextRow {
    Glyphs::Line line;
    float size = 0.0F;      ///< Units of text height.
    float baseline = 0.0F;  ///< Units below the board's top.
    Colour colour{0};
};

/// Positions things on a sign's face: x to the right and y down, in units from its middle.
class SignFace {
public:
    SignFace(Triangles& triangles, const Sign& sign)
        : triangles_(triangles), origin_(sign.origin), axes_(view_axes(sign.pitch, sign.yaw)) {}

    void add(const Glyphs::Quad& quad, Colour colour, float lift) {
        const auto vertex = [&](bool right, bool bottom) {
            const glm::vec2 at{right ? quad.high.x : quad.low.x, bottom ? quad.high.y : quad.low.y};
            const glm::vec2 uv{right ? quad.uv_high.x : quad.uv_low.x,
                               bottom ? quad.uv_high.y : quad.uv_low.y};
            return Vertex{origin_ - axes_.right * at.x - up_of(axes_) * at.y + axes_.forward * lift,
                          axes_.forward, uv, colour};
        };
        add_quad(triangles_, vertex(false, false), vertex(false, true), vertex(true, true),
                 vertex(true, false));
    }

    void fill(glm::vec2 low, glm::vec2 high, Colour colour, float lift) {
        add({low, high, Glyphs::solid_uv(), Glyphs::solid_uv()}, colour, lift);
    }

    void write(const TextRow& row, glm::vec2 corner) {
        const glm::vec2 start = corner + glm::vec2{0.0F, row.baseline};
        for (const Glyphs::Quad& quad : row.line.quads) {
            add({start + quad.low * row.size, start + quad.high * row.size, quad.uv_low,
                 quad.uv_high},
                row.colour, 1.0F);
        }
    }

private:
    Triangles& triangles_;
    glm::vec3 origin_;
    Axes axes_;
};

class Typesetter {
public:
    Typesetter(const Glyphs& glyphs, float width) : glyphs_(glyphs), width_(width) {}

    /// Breaks lines between words, and shrinks one that still does not fit.
    void add(std::string_view text, float size, bool bold, Colour colour) {
        constexpr std::size_t most_letters = 2000;
        for (text = text.substr(0, most_letters); !text.empty();) {
            std::string line;
            for (const std::string_view word : words_of(take_line(text))) {
                const std::string longer = line + (line.empty() ? "" : " ") + std::string{word};
                const bool overflows =
                    !line.empty() && glyphs_.set(longer, bold).width * size > width_;
                if (overflows) {
                    add_row(line, size, bold, colour);
                }
                line = overflows ? word : longer;
            }
            add_row(line, size, bold, colour);
        }
        height_ += 0.45F * size;
    }

    [[nodiscard]] const std::vector<TextRow>& rows() const { return rows_; }
    [[nodiscard]] float height() const {
        return rows_.empty() ? 0.0F : rows_.back().baseline + 0.3F * rows_.back().size;
    }

private:
    void add_row(std::string_view text, float size, bool bold, Colour colour) {
        Glyphs::Line line = glyphs_.set(text, bold);
        const float fitted = std::min(size, width_ / std::max(line.width, 0.01F));
        rows_.push_back({std::move(line), fitted, height_ + 0.8F * size, colour});
        height_ += 1.12F * size;
    }

    const Glyphs& glyphs_;
    float width_;
    float height_ = 0.0F;
    std::vector<TextRow> rows_;
};

}  // namespace

void add_sign(Triangles& triangles, const Sign& sign, const Glyphs& glyphs) {
    SignFace face{triangles, sign};
    if (sign.message.empty()) {
        Glyphs::Line line = glyphs.set(sign.title.substr(0, 200), true);
        const float size = sign.width / std::max(line.width, 1.0F);
        const glm::vec2 corner{-0.5F * size * line.width, 0.0F};
        const bool on_floor = sign.pitch < -45.0F;
        face.write(
            {std::move(line), size, 0.3F * size, on_floor ? rgb(0x2B3548, 0.8F) : rgb(0xFFFFFF)},
            corner);
        return;
    }
    const float margin = 0.06F * sign.width;
    Typesetter text{glyphs, sign.width - 2.0F * margin};
    text.add(sign.title, 0.125F * sign.width, true, rgb(0xFFFFFF));
    text.add(sign.message, 0.062F * sign.width, false, rgb(0xD3DBEA));
    text.add(sign.cvars, 0.056F * sign.width, true, rgb(0xFFB45C));

    const glm::vec2 half{0.5F * sign.width, 0.5F * text.height() + margin};
    const Colour board = rgb(0x1D2535);
    face.fill(-half, half, board, 0.5F);
    face.fill({half.x, -half.y}, {-half.x, half.y}, board, 0.5F);  // Its back.
    face.fill(-half, {0.016F * sign.width - half.x, half.y}, rgb(0xF7913D), 1.0F);
    for (const TextRow& row : text.rows()) {
        face.write(row, margin - half);
    }
}

}  // namespace strafelab
