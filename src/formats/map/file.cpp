#include "formats/map/file.hpp"

#include "base/text.hpp"
#include "collision/polyhedron.hpp"
#include "formats/map/scanner.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace strafelab {
namespace {

float texture_number(double number) {
    return static_cast<float>(std::clamp(number, -1e9, 1e9));
}

void parse_numbers(Scanner& in, std::span<float> numbers) {
    for (float& number : numbers) {
        number = texture_number(in.loose_number());
    }
}

void parse_bracketed(Scanner& in, char open, std::span<float> numbers, char close) {
    in.expect(open);
    parse_numbers(in, numbers);
    in.expect(close);
}

/// A point in brackets, with `more` numbers after it.
glm::dvec3 parse_point(Scanner& in, std::span<float> more = {}) {
    in.expect('(');
    glm::dvec3 point{0.0};
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = in.number();
        if (std::abs(point[axis]) > world_limit) {
            in.fail("the coordinate " + number_text(point[axis]) + " is past the limit of " +
                    number_text(world_limit));
        }
    }
    parse_numbers(in, more);
    in.expect(')');
    return point;
}

/// What follows a face's texture name. A classic layout has five numbers, Valve's has eleven and a
/// matrix has none here; any three after those are the bits.
void parse_face_numbers(Scanner& in, MapFace& face) {
    std::array<double, 14> numbers{};
    std::size_t count = 0;
    for (;;) {
        if (in.accept('[') || in.accept(']')) {
            face.layout.form = TextureLayout::Form::valve;
        } else if (in.at_loose_number()) {
            numbers[std::min(count++, numbers.size() - 1)] = in.loose_number();
        } else {
            break;
        }
    }
    constexpr std::array<std::size_t, 3> count_by_form{5, 11, 0};
    const std::size_t layout = count_by_form[static_cast<std::size_t>(face.layout.form)];
    std::transform(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(layout),
                   face.layout.numbers.begin(), texture_number);
    if (count >= layout + 3) {
        // Editors write a set top bit as a negative number.
        const auto bits = [](double number) {
            return static_cast<std::uint32_t>(
                static_cast<std::int64_t>(std::clamp(number, -0x1p32, 0x1p32)));
        };
        face.bits = FaceBits{bits(numbers[layout]), bits(numbers[layout + 1])};
    }
    face.is_faulty = in.take_fault() || count < layout;
}

MapFace parse_face(Scanner& in, bool is_brush_def) {
    MapFace face;
    face.line = in.line();
    for (glm::dvec3& point : face.points) {
        point = parse_point(in);
    }
    const std::span<float> numbers = face.layout.numbers;
    if (is_brush_def) {
        face.layout.form = TextureLayout::Form::matrix;
        in.expect('(');
        parse_bracketed(in, '(', numbers.first(3), ')');
        parse_bracketed(in, '(', numbers.subspan(3, 3), ')');
        in.expect(')');
    }
    face.texture = in.texture();
    parse_face_numbers(in, face);
    return face;
}

MapBrush parse_faces(Scanner& in, std::size_t line, bool is_brush_def) {
    MapBrush brush{line, {}};
    brush.faces.reserve(6);
    while (!in.accept('}')) {
        if (in.peek() != '(') {
            in.fail_expecting("a face or '}'");
        }
        if (brush.faces.size() == most_faces_per_brush) {
            in.fail("this brush is past the limit of " + std::to_string(most_faces_per_brush) +
                    " faces");
        }
        brush.faces.push_back(parse_face(in, is_brush_def));
    }
    return brush;
}

std::size_t parse_patch_size(Scanner& in) {
    const double size = in.number();
    if (size < 3.0 || size > 31.0 || std::fmod(size, 2.0) != 1.0) {
        in.fail("expected an odd patch size from 3 to 31, found " + number_text(size));
    }
    return static_cast<std::size_t>(size);
}

MapPatch parse_patch(Scanner& in, std::size_t line) {
    MapPatch patch;
    patch.line = line;
    in.expect('{');
    patch.texture = in.texture();
    in.expect('(');
    patch.width = parse_patch_size(in);
    patch.height = parse_patch_size(in);
    std::array<float, 3> unused{};
    parse_numbers(in, unused);
    in.expect(')');
    in.expect('(');
    for (std::size_t column = 0; column < patch.width; ++column) {
        in.expect('(');
        for (std::size_t row = 0; row < patch.height; ++row) {
            std::array<float, 2> uv{};
            patch.points.push_back(parse_point(in, uv));
            patch.uvs.emplace_back(uv[0], uv[1]);
        }
        in.expect(')');
    }
    in.expect(')');
    in.expect('}');
    patch.is_faulty = in.take_fault();
    return patch;
}

void parse_shape(Scanner& in, ParsedEntity& entity, MapFile& map) {
    const std::size_t line = in.line();
    if (in.peek() == '(' || in.peek() == '}') {
        entity.brushes.push_back(parse_faces(in, line, false));
        return;
    }
    if (in.accept("brushDef")) {
        in.expect('{');
        entity.brushes.push_back(parse_faces(in, line, true));
    } else if (in.accept("patchDef2")) {
        entity.patches.push_back(parse_patch(in, line));
    } else {
        in.fail_expecting("a face, brushDef or patchDef2");
    }
    in.expect('}');
    map.has_quake3_syntax = true;
}

ParsedEntity parse_entity(Scanner& in, MapFile& map) {
    ParsedEntity entity;
    if (!in.accept('{')) {
        in.fail_expecting("'{' to begin an entity");
    }
    entity.line = in.line();
    while (!in.accept('}')) {
        if (in.accept('{')) {
            parse_shape(in, entity, map);
        } else if (in.peek() == '"') {
            const std::size_t line = in.line();
            std::string key = in.string();
            entity.properties.push_back({line, std::move(key), in.string()});
        } else {
            in.fail_expecting("a key in quotes, '{' or '}'");
        }
    }
    normalize_keys(entity);
    return entity;
}

}  // namespace

void normalize_keys(MapEntity& entity) {
    const auto is_class = [](const Property& property) {
        return lowered(property.key) == "classname";
    };
    const auto named = std::find_if(entity.properties.rbegin(), entity.properties.rend(), is_class);
    entity.classname = named == entity.properties.rend() ? "" : lowered(trimmed(named->value));
    for (Property& property : entity.properties) {
        const std::string key = lowered(property.key);
        property.key =
            entity.classname == "multi_manager" && !is_usual_key(key) ? property.key : key;
    }
}

MapFile parse_map(std::string_view text, std::string_view source) {
    Scanner in{text, source};
    if (in.at_end()) {
        in.fail("the map is empty: expected '{' to begin an entity");
    }
    MapFile map;
    const std::string first_line = lowered(take_line(text));
    if (constexpr std::string_view label = "// game:"; first_line.starts_with(label)) {
        map.game_comment = trimmed(std::string_view{first_line}.substr(label.size()));
    }
    while (!in.at_end()) {
        map.entities.push_back(parse_entity(in, map));
    }
    return map;
}

}  // namespace strafelab
