#pragma once

// Writes a play-through of our own as each game would record it.

#include "run/demos/huffman.hpp"
#include "support/map_text.hpp"

#include <strafelab/config.hpp>
#include <strafelab/movement.hpp>

#include <bit>
#include <cmath>

namespace strafelab::test {

struct PlayedTick {
    Command command;
    Player player;
    int milliseconds = 0;  ///< Since the start.
};

/// Runs, turns and hops on the flat floor of `world_text`, in a circle, with ticks of that length.
inline std::vector<PlayedTick> played_for_demo(const Settings& settings, int ticks, int length) {
    const Level level = level_of(world_text() + start_text());
    Player player = player_at({100, 50, 24.125F}, settings, level.still());
    std::vector<PlayedTick> all;
    for (int tick = 0; tick < ticks; ++tick) {
        const Command command{.forward = tick % 100 < 70 ? 1.0F : 0.0F,
                              .side = tick % 400 >= 200 ? -1.0F : 0.0F,
                              .jump = tick % 400 >= 300 && player.on_ground && tick % 400 < 390,
                              .yaw = static_cast<float>(tick % 256) * (360.0F / 256.0F) - 180.0F,
                              .milliseconds = static_cast<float>(length)};
        step(player, command, settings, level.still());
        all.push_back({command, player, (tick + 1) * length});
    }
    return all;
}

struct DemoBytes {
    DemoBytes& number(std::int64_t value, int size) {
        for (int byte = 0; byte < size; ++byte) {
            bytes += static_cast<char>(static_cast<std::uint64_t>(value) >>
                                       (8U * static_cast<unsigned>(byte)));
        }
        return *this;
    }
    DemoBytes& whole(float value, int size) {
        return number(static_cast<std::int64_t>(value), size);
    }
    DemoBytes& real(float value) { return number(std::bit_cast<std::uint32_t>(value), 4); }
    DemoBytes& reals(std::initializer_list<float> values) {
        std::for_each(values.begin(), values.end(), [this](float value) { real(value); });
        return *this;
    }
    DemoBytes& vector(glm::vec3 value) { return reals({value.x, value.y, value.z}); }
    DemoBytes& shorts(glm::vec3 value) {
        return whole(value.x, 2).whole(value.y, 2).whole(value.z, 2);
    }
    DemoBytes& raw(const std::string& more) {
        bytes += more;
        return *this;
    }
    DemoBytes& text(const std::string& words) { return raw(words).number(0, 1); }
    DemoBytes& pad_to(std::size_t size) { return raw(std::string(size - bytes.size(), '\0')); }
    DemoBytes& block(const DemoBytes& inner) {
        return number(std::ssize(inner.bytes), 4).raw(inner.bytes);
    }

    std::string bytes;
};

inline float seconds_of(const PlayedTick& tick) {
    return static_cast<float>(tick.milliseconds) / 1000.0F;
}

inline std::string quake_demo(std::span<const PlayedTick> ticks, const std::string& map) {
    DemoBytes file{"-1\n"};
    const auto add = [&file](const DemoBytes& messages, float yaw) {
        file.number(std::ssize(messages.bytes), 4).reals({0, yaw, 0}).raw(messages.bytes);
    };
    add(DemoBytes{}
            .number(11, 1)
            .number(15, 4)
            .number(1, 2)
            .text("A title")
            .text("maps/" + map + ".bsp")
            .text("")
            .text("")
            .number(5, 1)
            .number(1, 2),
        0);
    for (const PlayedTick& tick : ticks) {
        const glm::vec3 origin = glm::round(8.0F * tick.player.origin);
        const glm::vec3 velocity = tick.player.velocity / 16.0F;
        add(DemoBytes{}
                .number(7, 1)
                .real(seconds_of(tick))
                .number(15, 1)
                .number(tick.player.on_ground ? 0x4E0 : 0xE0, 2)
                .whole(velocity.x, 1)
                .whole(velocity.y, 1)
                .whole(velocity.z, 1)
                .number(0, 4)
                .number(100, 2)
                .number(0, 6)
                .number(0x8E, 1)
                .number(1, 1)
                .shorts(origin),
            tick.command.yaw);
    }
    return file.bytes;
}

inline DemoBytes quakeworld_level(const std::string& map, bool is_mvd) {
    return DemoBytes{}
        .number(11, 1)
        .number(28, 4)
        .number(1, 4)
        .text("qw")
        .number(0, is_mvd ? 4 : 1)
        .text("A title")
        .reals({800, 100, 320, 500, 10, 0.7F, 10, 4, 4, 1})
        .number(45, 1)
        .number(0, 1)
        .text("maps/" + map + ".bsp")
        .text("")
        .number(0, 1);
}

/// Each acknowledgement is `shift` less than the number of the command that was last played.
inline std::string qwd_demo(std::span<const PlayedTick> ticks, const std::string& map,
                            int shift = 0) {
    DemoBytes file;
    file.real(0).number(1, 1).block(
        DemoBytes{}.number(0, 8).raw(quakeworld_level(map, false).bytes));
    for (const PlayedTick& tick : ticks) {
        const Command& command = tick.command;
        file.real(seconds_of(tick))
            .number(0, 1)
            .whole(command.milliseconds, 4)
            .reals({0, command.yaw, 0})
            .shorts({400 * command.forward, 350 * command.side, 0})
            .number(command.jump ? 2 : 0, 1)
            .raw(std::string(13, '\0'));
        file.real(seconds_of(tick))
            .number(1, 1)
            .block(DemoBytes{}
                       .number(0, 4)
                       .number(std::max<std::int64_t>(&tick - ticks.data() - shift, 0), 4)
                       .number(42, 1)
                       .number(0, 1)
                       .number(0x1C, 2)
                       .shorts(8.0F * tick.player.origin)
                       .number(0, 1)
                       .shorts(tick.player.velocity));
    }
    return file.bytes;
}

/// Each player is 100 units farther along y than the last.
inline std::string mvd_demo(std::span<const PlayedTick> ticks, const std::string& map,
                            const std::vector<std::string>& names) {
    DemoBytes start = quakeworld_level(map, true);
    for (const std::string& name : names) {
        start.number(40, 1).number(&name - names.data(), 1).number(0, 4).text("\\name\\" + name);
    }
    DemoBytes file;
    file.number(0, 1).number(6, 1).block(start);
    for (const PlayedTick& tick : ticks) {
        DemoBytes players;
        for (int slot = 0; slot < std::ssize(names); ++slot) {
            players.number(42, 1)
                .number(slot, 1)
                .number(0x17, 2)
                .number(0, 1)
                .shorts(8.0F * (tick.player.origin + glm::vec3{0, 100 * slot, 0}))
                .whole(tick.command.yaw * 65536.0F / 360.0F, 2);
        }
        file.whole(tick.command.milliseconds, 1).number(6, 1).block(players);
    }
    return file.bytes;
}

inline std::string quake2_demo(std::span<const PlayedTick> ticks, const std::string& map) {
    DemoBytes file;
    file.block(DemoBytes{}
                   .number(12, 1)
                   .number(34, 4)
                   .number(0, 5)
                   .text("")
                   .number(0, 2)
                   .text("A title")
                   .number(13, 1)
                   .number(33, 2)
                   .text("maps/" + map + ".bsp"));
    for (const PlayedTick& tick : ticks) {
        const std::int64_t number = &tick - ticks.data();
        file.block(DemoBytes{}
                       .number(20, 1)
                       .number(number + 1, 4)
                       .number(number, 4)
                       .number(0, 2)
                       .number(17, 1)
                       .number(0x116, 2)
                       .shorts(8.0F * tick.player.origin)
                       .shorts(8.0F * tick.player.velocity)
                       .number(tick.player.on_ground ? 4 : 0, 1)
                       .shorts({0, tick.command.yaw * 65536.0F / 360.0F, 0}));
    }
    return file.number(-1, 4).bytes;
}

struct DemoBits {
    DemoBits& plain(std::uint32_t value, unsigned count) {
        for (unsigned bit = 0; bit < count; ++bit, ++size) {
            bytes.resize(size / 8 + 1);
            bytes.back() = static_cast<char>(static_cast<unsigned char>(bytes.back()) |
                                             (value >> bit & 1U) << size % 8);
        }
        return *this;
    }
    DemoBits& number(std::uint32_t value, unsigned count) {
        plain(value, count % 8);
        for (unsigned place = count % 8; place < count; place += 8) {
            const unsigned code = huffman_codes[value >> place & 0xFFU];
            plain(code, code / 0x1000U);
        }
        return *this;
    }
    DemoBits& text(const std::string& words) {
        std::for_each(words.begin(), words.end(),
                      [this](char c) { number(static_cast<unsigned char>(c), 8); });
        return number(0, 8);
    }

    std::string bytes;
    std::size_t size = 0;
};

/// It has a snapshot for every fourth tick. `info` is the rest of the server's info string.
inline std::string quake3_demo(std::span<const PlayedTick> ticks, const std::string& map,
                               const std::string& info = "") {
    DemoBytes file;
    file.number(0, 4).block({DemoBits{}
                                 .number(0, 32)
                                 .number(2, 8)
                                 .number(0, 32)
                                 .number(3, 8)
                                 .number(0, 16)
                                 .text("\\mapname\\" + map + info)
                                 .number(8, 8)
                                 .number(0, 32)
                                 .number(0, 32)
                                 .number(8, 8)
                                 .bytes});
    std::uint32_t direction = 0;
    for (std::size_t index = 0; index < ticks.size(); index += 4) {
        const auto& [command, player, milliseconds] = ticks[index];
        const auto time = static_cast<std::uint32_t>(milliseconds);
        direction = command.side != 0 ? (command.forward != 0 ? 1 : 2)
                                      : (command.forward != 0 ? 0 : direction);
        DemoBits bits;
        bits.number(0, 32).number(7, 8).number(time, 32).number(0, 24).number(21, 8);
        const auto whole = [&bits](std::uint32_t value, unsigned size) {
            bits.plain(1, 1).number(value, size);
        };
        const auto reals = [&bits](float first, float second) {
            for (const float value : {first, second}) {
                bits.plain(3, 2).number(std::bit_cast<std::uint32_t>(value), 32);
            }
        };
        whole(time, 32);
        reals(player.origin.x, player.origin.y);
        bits.plain(0, 1);
        reals(player.velocity.x, player.velocity.y);
        reals(command.yaw, command.pitch);
        bits.plain(0, 1);
        reals(player.origin.z, player.velocity.z);
        bits.plain(0, 4);
        whole(direction, 4);
        bits.plain(0, 3);
        whole(player.memory.jump_armed ? 0 : 2, 16);
        whole(player.on_ground ? 1022 : 1023, 10);
        file.number(static_cast<std::int64_t>(index / 4 + 1), 4).block({bits.bytes});
    }
    return file.number(-1, 8).bytes;
}

inline std::string goldsrc_demo(std::span<const PlayedTick> ticks, const std::string& map,
                                const std::string& game, const Settings& settings,
                                int commands_in_frame = 1) {
    DemoBytes records;
    for (const PlayedTick& tick : ticks) {
        const auto& [command, player, milliseconds] = tick;
        const glm::vec3 keys{command.forward, command.side, 0};
        DemoBytes frame;
        frame.pad_to(84)
            .number(player.on_ground ? 1 : 0, 8)
            .vector(glm::round(8.0F * player.velocity) / 8.0F)
            .vector(glm::round(128.0F * player.origin) / 128.0F + glm::vec3{0, 0, 12})
            .pad_to(124)
            .real(28)
            .pad_to(144)
            .number(100, 4)
            .pad_to(238)
            .whole(command.milliseconds, 2)
            .reals({0, command.yaw, 0})
            .vector(keys * settings.ground.max_speed / std::max(glm::length(keys), 1.0F))
            .pad_to(266)
            .number(command.jump ? 2 : 0, 2)
            .pad_to(288)
            .reals({800, settings.ground.stop_speed, 320, 500, settings.ground.accelerate, 10, 10,
                    4, 2, 1, 1, 1, 18, 2000})
            .pad_to(452)
            .number((&tick - ticks.data()) * commands_in_frame, 4)
            .pad_to(464);
        records.number(1, 1).real(seconds_of(tick)).number(0, 4).raw(frame.bytes).block({});
    }
    return DemoBytes{"HLDEMO"}
        .pad_to(8)
        .number(5, 4)
        .number(48, 4)
        .text(map)
        .pad_to(276)
        .text(game)
        .pad_to(540)
        .number(544 + std::ssize(records.bytes), 4)
        .raw(records.bytes)
        .bytes;
}

inline std::string source_demo(std::span<const PlayedTick> ticks, const std::string& map) {
    DemoBytes file{"HL2DEMO"};
    file.pad_to(8)
        .number(3, 4)
        .number(24, 4)
        .pad_to(536)
        .text(map)
        .pad_to(1056)
        .real(15)
        .number(1000, 4)
        .pad_to(1072);
    for (const PlayedTick& tick : ticks) {
        const std::int64_t number = &tick - ticks.data();
        file.number(2, 1)
            .number(number, 4)
            .number(0, 4)
            .vector(tick.player.origin - glm::vec3{0, 0, 24})
            .reals({0, tick.command.yaw, 0})
            .raw(std::string(56, '\0'))
            .block({});
        DemoBits command;
        command.plain(0, 5)
            .plain(1, 1)
            .plain(std::bit_cast<std::uint32_t>(450 * tick.command.forward), 32)
            .plain(0, 3);
        file.number(5, 1).number(number, 4).number(0, 4).block({command.bytes});
    }
    return file.number(7, 1).bytes;
}

}  // namespace strafelab::test
