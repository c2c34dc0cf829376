// The .dm_66 to .dm_91 of Quake III, OpenArena and Quake Live.

#include "base/text.hpp"
#include "config/tuning.hpp"
#include "run/demos/huffman.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

/// The size of each field, in bits.
using FieldSizes = std::vector<unsigned>;
constexpr unsigned real = 0;

FieldSizes player_fields(int protocol) {
    constexpr unsigned r = real;
    FieldSizes sizes{32, r, r,  8,  r,  r,  r,  r,  16, r,
                     r,  8, 16, 16, 8,  4,  8,  8,  8,  protocol < 90 ? 16U : 24U,
                     10, 4, 16, 10, 16, 16, 16, 8,  8,  8,
                     8,  8, 8,  8,  8,  16, 16, 12, 8,  8,
                     8,  5};
    sizes.insert(sizes.end(), protocol == 91 ? 1 : 0, 8);
    sizes.insert(sizes.end(), {r, r, r, r, 10, 16});
    if (protocol >= 90) {
        sizes.insert(sizes.end(), {32, 1});
    }
    if (protocol == 91) {
        sizes.insert(sizes.end(), {32, 32, 8, 8, 8, 8, 8});
    }
    return sizes;
}

FieldSizes entity_fields(int protocol) {
    constexpr unsigned r = real;
    FieldSizes sizes{32, r,  r, r, r,  r,  r,  r, r, 10, r,  8,  8, 8,  8, 10, 8,
                     19, 10, 8, 8, r,  32, 8,  r, r, r,  24, 16, 8, 10, 8, 8,  r,
                     r,  r,  8, r, 32, 32, 32, r, r, r,  r,  32, r, r,  r, 32, 16};
    if (protocol >= 73) {
        sizes.insert(sizes.begin() + 45, 32);
        sizes.insert(sizes.begin() + 9, 32);
    }
    if (protocol >= 90) {
        sizes.insert(sizes.end(), {32, 1});
    }
    if (protocol == 91) {
        sizes.insert(sizes.end(), {16, 16, 8});
    }
    return sizes;
}

Tuning quake_live_tuning(const InfoStrings& info) {
    Tuning tuning = tuning_of("quakelive");
    for (const auto& [key, cvar] : {std::pair{"pmove_jumpvelocity", "sv_jumpspeed"},
                                    {"pmove_chainjumpvelocity", "sv_doublejump"},
                                    {"pmove_stepheight", "sv_stepheight"},
                                    {"pmove_autohop", "sv_autohop"},
                                    {"pmove_airaccel", "sv_airaccelerate"},
                                    {"pmove_walkaccel", "sv_accelerate"},
                                    {"pmove_walkfriction", "sv_friction"},
                                    {"pmove_airstepfriction", "sv_airstepfriction"},
                                    {"pmove_waterswimscale", "sv_swimscale"},
                                    {"pmove_waterwadescale", "sv_wadescale"}}) {
        set_from_demo(tuning, cvar, info.number(key));
    }
    set_from_demo(tuning, "sv_jumpdelay",
                  info.number("pmove_jumptimedeltamin").value_or(100.0F) / 1000.0F);
    if (info.number("pmove_bunnyhop") == 0.0F) {
        tuning.settings.arena.bunny_hop = 0.0F;
    }
    return tuning;
}

Tuning quake3_tuning(const InfoStrings& info) {
    const std::string game = lowered(info.text("gamename"));
    const bool is_cpma = game == "cpma";
    const bool is_promode =
        is_cpma ? lowered(info.text("server_gameplay")).find("q3") == std::string::npos
                : info.number(game == "defrag" ? "df_promode" : "server_promode") > 0.0F;
    Tuning tuning = tuning_of(is_promode ? "cpm" : "quake3");
    Settings& settings = tuning.settings;
    // Other mods have ProMode as it was first published, with Quake III's jump and rounding.
    settings.jump.speed = is_cpma ? 275.0F : 270.0F;
    settings.arena.double_jump = is_cpma ? settings.arena.double_jump : 100.0F;
    settings.variants.round_velocity =
        !is_cpma && info.number("pmove_float").value_or(game == "baseoa" ? 1.0F : 0.0F) == 0.0F;
    return tuning;
}

class Quake3DemoReader {
public:
    explicit Quake3DemoReader(DemoBuilder& builder)
        : builder_(builder), protocol_(builder.demo.protocol),
          player_sizes_(player_fields(protocol_)), entity_sizes_(entity_fields(protocol_)) {}

    void read() {
        if (std::ranges::count(std::array{66, 67, 68, 70, 71, 73, 90, 91}, protocol_) == 0) {
            builder_.refuse("its ending names a protocol that is not read; those are 66 to 68, 70, "
                            "71, 73, 90 and 91");
        }
        while (builder_.in.has_more()) {
            sequence_ = builder_.in.u32();
            const std::int32_t length = builder_.in.i32();
            if (const auto block = length == -1 ? std::nullopt : builder_.block_of(length)) {
                read_block(*block);
            } else {
                break;
            }
        }
        end_level();
    }

private:
    enum Field : std::uint8_t {
        command_time = 0,
        x = 1,
        y = 2,
        vx = 4,
        vy = 5,
        yaw = 6,
        pitch = 7,
        z = 9,
        vz = 10,
        timer = 12,
        key_direction = 15,
        move_flags = 19,
        ground = 20,
        entity_flags = 22,
        gravity = 24,
        speed = 25,
        hurts = 29,
        mode = 34,
        shown_slot = 40,
        // In protocol 91, these two come one later.
        jump_pad = 46,
        last_jump = 48
    };

    struct PlayerFields {
        std::optional<std::uint32_t> sequence;
        std::array<std::uint32_t, 64> bits{};

        [[nodiscard]] float real_at(Field field) const { return std::bit_cast<float>(bits[field]); }
    };

    void read_block(std::string_view block) {
        in_ = HuffmanStream{block};
        in_.number(32);
        for (std::uint32_t kind = 1; kind != 7 && kind != 8 && !in_.has_failed();) {
            kind = in_.number(8);
            if (kind == 2) {
                read_level_start();
            } else if (kind == 5) {
                read_server_command();
            } else if (kind == 7) {
                read_snapshot();
            } else if (kind != 1 && kind != 8) {
                in_.fail();
            }
        }
        if (in_.has_failed()) {
            builder_.skip_block();
        }
    }

    void note_setting(std::uint32_t number, std::string_view text) {
        if (number <= 1 || (protocol_ >= 73 && contains(text, "pmove_"))) {
            info_.add(text);
        }
    }

    void read_server_command() {
        in_.number(32);
        const std::string text = in_.text();
        const std::vector<std::string_view> words = words_of(text);
        const std::size_t quote = text.find('"');
        if (words.size() > 2 && words[0] == "cs" && quote != std::string::npos) {
            const std::string_view value = std::string_view{text}.substr(quote + 1);
            note_setting(words[1] == "0" || words[1] == "1" ? 0 : 2,
                         value.substr(0, value.find('"')));
        }
    }

    std::uint32_t field(unsigned size) { return size == real ? in_.real() : in_.number(size); }

    void skip_entity() {
        if (in_.bit() || !in_.bit()) {
            return;
        }
        const std::size_t count = in_.number(8);
        if (count > entity_sizes_.size()) {
            in_.fail();
            return;
        }
        for (const unsigned size : std::span{entity_sizes_}.first(count)) {
            if (const bool has_changed = in_.bit(); has_changed && in_.bit()) {
                field(size);
            }
        }
    }

    void read_level_start() {
        end_level();
        info_ = {};
        in_.number(32);
        for (std::uint32_t item = in_.number(8); item != 8 && !in_.has_failed();
             item = in_.number(8)) {
            if (item == 3) {
                const std::uint32_t number = in_.number(16);
                note_setting(number, in_.text());
            } else if (item == 4) {
                in_.number(10);
                skip_entity();
            } else {
                in_.fail();
            }
        }
        const auto slot = static_cast<int>(in_.number(32) % 64);
        in_.number(32);
        builder_.next_level();
        part_ = builder_.add_part(lowered(info_.text("mapname")), slot);
        recent_.fill({});
    }

    void end_level() {
        if (!part_) {
            return;
        }
        DemoPart& part = builder_.part(*part_);
        part.tuning = protocol_ >= 73 ? quake_live_tuning(info_) : quake3_tuning(info_);
        part.has_fixed_ticks = info_.number("pmove_fixed") > 0.0F;
        if (part.has_fixed_ticks) {
            part.tuning.settings.tick_rate =
                1000.0F /
                std::clamp(std::floor(info_.number("pmove_msec").value_or(8.0F)), 1.0F, 33.0F);
        }
    }

    [[nodiscard]] std::size_t late_field(Field field) const {
        return field + (protocol_ == 91 ? 1U : 0U);
    }

    [[nodiscard]] Disturbance disturbance_of(const PlayerFields& now) const {
        constexpr std::uint32_t knocked = 64;
        constexpr std::uint32_t world = 1022;
        const auto differs = [&](Field field) { return now.bits[field] != last_.bits[field]; };
        if (now.bits[mode] != 0) {
            return Disturbance::dead;
        }
        if (has_bit(now.bits[entity_flags] ^ last_.bits[entity_flags], 2) || differs(shown_slot)) {
            return Disturbance::teleport;
        }
        if (now.bits[late_field(jump_pad)] != 0) {
            return Disturbance::pad;
        }
        if (differs(hurts) || (now.bits[move_flags] & knocked) != 0) {
            return Disturbance::hurt;
        }
        return now.bits[ground] < world ? Disturbance::mover : Disturbance::none;
    }

    void read_snapshot() {
        constexpr std::uint32_t in_the_air = 1023;
        const auto milliseconds = static_cast<std::int32_t>(in_.number(32));
        const std::uint32_t back = in_.number(8);
        in_.number(8);
        for (std::uint32_t bytes = in_.number(8); bytes > 0; --bytes) {
            in_.number(8);
        }
        PlayerFields now =
            back == 0 ? PlayerFields{} : recent_[(sequence_ - back) % recent_.size()];
        if (!part_ || (back != 0 && now.sequence != sequence_ - back)) {
            return;
        }
        const std::size_t count = in_.number(8);
        if (count > player_sizes_.size()) {
            in_.fail();
        }
        for (std::size_t index = 0; index < count && !in_.has_failed(); ++index) {
            now.bits[index] = in_.bit() ? field(player_sizes_[index]) : now.bits[index];
        }
        if (in_.has_failed()) {
            return;
        }
        now.sequence = sequence_;
        recent_[sequence_ % recent_.size()] = now;
        builder_.add_frame(builder_.part(*part_),
                           {.time = milliseconds / 1000.0,
                            .origin = {now.real_at(x), now.real_at(y), now.real_at(z)},
                            .velocity = {now.real_at(vx), now.real_at(vy), now.real_at(vz)},
                            .pitch = now.real_at(pitch),
                            .yaw = now.real_at(yaw),
                            .gravity = static_cast<float>(now.bits[gravity]),
                            .max_speed = static_cast<float>(now.bits[speed]),
                            .arena = {static_cast<std::int32_t>(now.bits[command_time]),
                                      static_cast<std::int32_t>(now.bits[late_field(last_jump)]),
                                      static_cast<std::int16_t>(now.bits[timer]),
                                      static_cast<std::uint16_t>(now.bits[move_flags]),
                                      static_cast<std::uint8_t>(now.bits[key_direction] % 8)},
                            .on_ground = now.bits[ground] != in_the_air,
                            .crouched = has_bit(now.bits[move_flags], 0),
                            .disturbance = disturbance_of(now)});
        last_ = now;
    }

    DemoBuilder& builder_;
    const int protocol_;
    const FieldSizes player_sizes_;
    const FieldSizes entity_sizes_;
    HuffmanStream in_{{}};  ///< The block that is being read.
    std::uint32_t sequence_ = 0;
    std::optional<std::size_t> part_;
    InfoStrings info_;
    std::array<PlayerFields, 64> recent_{};
    PlayerFields last_;
};

}  // namespace

void read_quake3_demo(DemoBuilder& builder) {
    Quake3DemoReader{builder}.read();
}

}  // namespace strafelab
