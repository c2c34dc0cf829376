#pragma once

// One small map in every compiled format: a lit floor at z = 0, a start at x = 0, and a door across
// the x axis at x = 256. Quake III's has a patch as well, and Source's a displacement, each a hill
// 32 high around x = -256.

#include <strafelab/collider.hpp>

#include <array>
#include <bit>
#include <map>
#include <string>
#include <vector>

namespace strafelab::test {

inline const std::vector<std::string> compiled_formats{"bsp29",  "bsp2",   "2psb",   "bsp30",
                                                       "ibsp38", "qbsp38", "ibsp46", "ibsp47",
                                                       "fbsp1",  "vbsp19", "vbsp20", "vbsp21"};

inline std::string field(std::string bytes) {
    return bytes;
}
inline std::string field(int value) {
    std::string bytes;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>(static_cast<unsigned>(value) >> shift);
    }
    return bytes;
}
inline std::string field(float value) {
    return field(std::bit_cast<int>(value));
}
inline std::string field(glm::vec3 value) {
    return field(value.x) + field(value.y) + field(value.z);
}

template <class... Each>
std::string fields(const Each&... each) {
    return (field(each) + ...);
}
inline std::string half(int value) {
    return field(value).substr(0, 2);
}
inline std::string zeros(std::size_t count, std::string start = "") {
    start.resize(count);
    return start;
}

/// Its lumps may be changed before they are put together.
class CompiledMap {
public:
    explicit CompiledMap(std::string name, const std::string& door_keys = "")
        : format(std::move(name)) {
        const char* height = is_source() ? "0" : format == "bsp30" ? "36" : "24";
        lumps[0] =
            std::string{R"({ "classname" "worldspawn" })"
                        "\n"
                        R"({ "classname" "info_player_start" "origin" "0 0 )"} +
            height + "\" }\n" + R"({ "classname" "func_door" "model" "*1" "speed" "400" )" +
            (is_source() ? R"("movedir" "-90 0 0" "spawnflags" "1024" )" : R"("angle" "-1" )") +
            door_keys + " }\n";
        add_plane({0, 0, 1}, 0);
        for (const Box& box :
             {Box{{-2048, -512, -16}, {2048, 512, 0}}, Box{{256, -64, 0}, {272, 64, 128}}}) {
            if (is_quake()) {
                add_hull_model(box);
            } else {
                add_brush_model(box);
            }
        }
        if (is_quake3()) {
            add_surfaces();
        } else {
            add_face();
        }
    }

    [[nodiscard]] bool is_quake() const { return format.starts_with("bsp") || format == "2psb"; }
    [[nodiscard]] bool is_quake3() const { return format.starts_with("ibsp4") || is_warsow(); }
    [[nodiscard]] bool is_warsow() const { return format == "fbsp1"; }
    [[nodiscard]] bool is_source() const { return format.starts_with("vbsp"); }
    [[nodiscard]] int plane_lump() const { return is_quake3() ? 2 : 1; }
    [[nodiscard]] int node_lump() const { return format.ends_with("38") ? 4 : 5; }

    /// Where a lump's entry stands in the file.
    [[nodiscard]] std::size_t entry_of(int lump) const {
        return magic().size() + static_cast<std::size_t>(lump) * (is_source() ? 16U : 8U);
    }

    [[nodiscard]] std::string bytes() const {
        const int count = is_source() ? 64 : is_quake() ? 15 : is_quake3() ? 18 : 19;
        std::string head = magic();
        std::string body = field(0);
        for (int number = 0; number < count; ++number) {
            const std::string lump = lumps.contains(number) ? lumps.at(number) : "";
            head += fields(static_cast<int>(entry_of(count) + body.size()),
                           static_cast<int>(lump.size()));
            if (is_source()) {
                head += fields(number == 10 && format != "vbsp19" ? 1 : 0,
                               lump.starts_with("LZMA") ? lump.substr(4, 4) : field(0));
            }
            body += lump;
        }
        return head + body;
    }

    /// A record of the lump of nodes.
    [[nodiscard]] std::string node(int plane, int front, int back) const {
        if (is_quake()) {
            return fields(plane, index(front), index(back), bounds(), index(0), index(0));
        }
        return zeros(is_source() ? 32 : is_large() ? 44 : 28, fields(plane, front, back));
    }

    std::string format;
    std::map<int, std::string> lumps;

private:
    static constexpr std::array<glm::vec3, 4> tile{
        {{-320, -64, 0}, {-320, 64, 0}, {-192, 64, 0}, {-192, -64, 0}}};

    [[nodiscard]] std::string magic() const {
        if (format == "bsp2" || format == "2psb") {
            return format == "bsp2" ? "BSP2" : "2PSB";
        }
        if (is_warsow()) {
            return "FBSP" + field(1);
        }
        const std::string version = field(std::stoi(format.substr(format.size() - 2)));
        return is_quake() ? version : static_cast<char>(format[0] - 'a' + 'A') + ("BSP" + version);
    }
    [[nodiscard]] bool is_large() const {
        return format == "bsp2" || format == "2psb" || format == "qbsp38";
    }
    [[nodiscard]] std::string index(int value) const {
        return is_large() ? field(value) : half(value);
    }
    [[nodiscard]] std::string bounds() const {
        return zeros(is_large() && format != "2psb" ? 24 : 12);
    }

    /// Returns the record's number.
    int add(int lump, const std::string& record) {
        lumps[lump] += record;
        return static_cast<int>(lumps[lump].size() / record.size()) - 1;
    }
    int add_plane(glm::vec3 normal, float distance) {
        return add(plane_lump(), fields(normal, distance, zeros(is_quake3() ? 0 : 4)));
    }
    /// In the order -x, +x, -y, +y, -z, +z.
    int add_side_plane(const Box& box, int side) {
        glm::vec3 normal{0.0F};
        normal[side / 2] = side % 2 == 0 ? -1.0F : 1.0F;
        return add_plane(normal, side % 2 == 0 ? -box.min[side / 2] : box.max[side / 2]);
    }

    /// A chain of six nodes. Returns the first, which is written last.
    int add_hull(const Box& box, bool is_clip) {
        int inside = is_clip ? -2 : -1;
        for (int side = 0; side < 6; ++side) {
            const int plane = add_side_plane(box, side);
            inside = is_clip ? add(9, fields(plane, index(-1), index(inside)))
                             : add(5, node(plane, -2, inside));
        }
        return inside;
    }

    void add_hull_model(const Box& box) {
        const bool is_world = lumps[14].empty();
        const std::string rest = fields(-1, bounds(), index(0), index(0), 0);
        lumps[10] = fields(-2, rest, -1, rest);
        std::string roots = field(add_hull(box, false));
        const bool is_half_life = format == "bsp30";
        for (const Box& hull :
             {is_half_life ? Box{{-16, -16, -36}, {16, 16, 36}}
                           : Box{{-16, -16, -24}, {16, 16, 32}},
              Box{{-32, -32, is_half_life ? -32 : -24}, {32, 32, is_half_life ? 32 : 64}},
              Box{{-16, -16, -18}, {16, 16, 18}}}) {
            roots += field(add_hull({box.min - hull.max, box.max - hull.min}, true));
        }
        add(14, fields(box.min, box.max + glm::vec3{0, 0, is_world ? 512 : 0}, zeros(12), roots, 1,
                       0, is_world ? 1 : 0));
    }

    void add_brush_model(const Box& box) {
        const int sides = is_quake3() ? 9 : is_source() ? 19 : 15;
        int last = 0;
        for (int side = 0; side < 6; ++side) {
            const int plane = add_side_plane(box, side);
            last = add(sides, is_quake3() || is_source() ? zeros(is_warsow() ? 12 : 8, field(plane))
                                                         : fields(index(plane), index(0)));
        }
        const int brush = add(sides - 1, fields(last - 5, 6, is_quake3() ? 0 : 1));
        const int faces = brush == 0 ? 1 : 0;
        if (is_quake3()) {
            add(7, fields(box.min, box.max, 0, 2 * faces, brush, 1));
            return;
        }
        const std::string leaf = fields(zeros(is_large() ? 44 : 24, field(1)),
                                        index(add(is_source() ? 17 : 10, index(brush))), index(1));
        const int child =
            -1 - (is_source() ? add(10, zeros(format == "vbsp19" ? 56 : 32, leaf)) : add(8, leaf));
        add(is_source() ? 14 : 13,
            fields(box.min, box.max, zeros(12), add(node_lump(), node(0, child, child)), 0, faces));
    }

    /// The tile, with 9 by 9 samples of light.
    void add_face() {
        const bool is_quake2 = !is_quake() && !is_source();
        for (int corner = 0; corner < 4; ++corner) {
            add(is_quake2 ? 2 : 3, field(tile[static_cast<std::size_t>(corner)]));
            add(is_quake2 ? 11 : 12, index(corner) + index((corner + 1) % 4));
            add(is_quake2 ? 12 : 13, field(corner));
        }
        const std::string axes = fields(glm::vec3{1, 0, 0}, 0, glm::vec3{0, 1, 0}, 0);
        const std::string light = fields(-256, 0);  // One style, and its offset.
        const std::string face = fields(index(0), index(0), 0, index(4), index(0), light);
        if (is_quake2) {
            lumps[5] = fields(axes, 0, 0, zeros(32, "Stone"), -1);
            lumps[6] = face;
            lumps[7] = std::string(std::size_t{81} * 3, '\x40');
        } else if (is_quake()) {
            lumps[2] = fields(1, 8, zeros(16, "Stone"), 8, 8, 40, 104, 120, 124, zeros(85));
            lumps[6] = fields(axes, 0, 0);
            lumps[7] = face;
            lumps[8] = std::string(format == "bsp30" ? 81 * 3 : 81, '\x40');
        } else {
            lumps[2] = zeros(32, field(glm::vec3{0.5F}));
            lumps[6] = fields(axes, axes, 0, 0);
            lumps[7] = zeros(56, fields(0, 0, half(4), half(0), 0, light, 0, 0, 0, 8, 8));
            lumps[43] = zeros(6, "Stone");
            lumps[44] = field(0);
            for (int sample = 0; sample < 81; ++sample) {
                add(8, field(0x373737));
            }
            lumps[26] = zeros(176, fields(tile[0], 0, 0, 2));
            for (int point = 0; point < 25; ++point) {
                add(33, fields(glm::vec3{0, 0, 1}, point == 12 ? 32.0F : 0.0F, 0));
            }
        }
    }

    /// A patch over the tile, and one triangle.
    void add_surfaces() {
        lumps[1] = fields(zeros(64, "Stone"), 0, 1);
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                const glm::vec3 step{64 * column, 64 * row, row == 1 && column == 1 ? 128 : 0};
                add(10, fields(tile[0] + step, zeros(is_warsow() ? 52 : 28), 0x202020,
                               zeros(is_warsow() ? 12 : 0)));
            }
        }
        lumps[11] = fields(0, 6, 2);
        const std::string unlit =
            is_warsow() ? fields(0, 0, -3, zeros(100)) : fields(-3, zeros(64));
        lumps[13] =
            fields(0, -1, 2, 0, 9, 0, 0, unlit, 3, 3) + fields(0, -1, 1, 0, 9, 0, 3, unlit, 0, 0);
    }
};

}  // namespace strafelab::test
