// The .dem of Half-Life and Counter-Strike 1.6.

#include "base/text.hpp"
#include "config/tuning.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace strafelab {
namespace {

class GoldSrcDemoReader {
public:
    explicit GoldSrcDemoReader(DemoBuilder& builder) : builder_(builder) {}

    void read() {
        constexpr std::size_t header_size = 544;
        ByteStream& file = builder_.in;
        const std::size_t size = file.left();
        file.skip(8);
        const std::int32_t layout = file.i32();
        builder_.demo.protocol = file.i32();
        const std::string_view map = file.take(260);
        const std::string game = lowered(ByteStream{file.take(260)}.text());
        file.skip(4);
        const std::size_t directory = file.u32();
        if (layout != 5) {
            builder_.refuse(fmt::format("it is of Half-Life's layout {}; only 5 is read", layout));
        }
        DemoPart& part = builder_.part(builder_.add_part(map.substr(0, map.find('\0')), 0));
        is_counter_strike_ = game == "cstrike" || game == "czero";
        part.tuning = tuning_of(is_counter_strike_ ? "cstrike" : "halflife");
        part.origin_precision = {1.0F / 128.0F, Precision::Rounding::unknown};
        part.velocity_precision = {0.125F, Precision::Rounding::unknown};

        const bool has_directory = directory >= header_size && directory <= size;
        while (file.left() > (has_directory ? size - directory : 0)) {
            read_record(part);
        }
        if (!has_directory) {
            file.fail();
        }
        if (4 * gaps_ > part.frames.size()) {
            part.why_no_proof = "many of its commands are missing";
        }
        if (is_counter_strike_ && fastest_command_ > 0.0F) {
            // The weapon sets the running speed, and the server's is only a ceiling.
            float& max_speed = part.tuning.settings.ground.max_speed;
            max_speed = std::min(max_speed, std::round(fastest_command_));
        }
    }

private:
    void read_record(DemoPart& part) {
        constexpr std::array<std::size_t, 10> fixed_sizes{464, 464, 0, 64, 32, 0, 84, 8, 4, 0};
        ByteStream& file = builder_.in;
        const unsigned kind = file.u8();
        const float time = file.f32();
        file.skip(4);
        if (kind >= fixed_sizes.size()) {
            builder_.refuse(fmt::format("a record is of kind {}, so the file is damaged", kind));
        }
        const std::string_view fixed = file.take(fixed_sizes[kind]);
        if (kind <= 1 || kind >= 8) {
            std::ignore = builder_.block();
            file.skip(kind == 8 ? 16 : 0);
        }
        if (kind == 1 && !file.has_failed()) {
            read_frame(part, time, fixed);
        }
    }

    static void read_cvars(Tuning& tuning, ByteStream in) {
        for (const std::string_view cvar :
             {"sv_gravity", "sv_stopspeed", "sv_maxspeed", "", "sv_accelerate", "sv_airaccelerate",
              "", "sv_friction", "sv_edgefriction", "", "", "", "sv_stepheight",
              "sv_maxvelocity"}) {
            if (const float value = in.f32(); !cvar.empty()) {
                set_from_demo(tuning, cvar, value);
            }
        }
    }

    void read_frame(DemoPart& part, float time, std::string_view bytes) {
        constexpr float crouched_eye = 12.0F;
        const auto at = [bytes](std::size_t offset) { return ByteStream{bytes.substr(offset)}; };
        const glm::vec3 angles = at(240).vector();
        const glm::vec3 speeds = at(252).vector();
        const unsigned buttons = at(266).u16();
        builder_.add_command(part, {angles.x, angles.y, speeds.x, speeds.y, speeds.z,
                                    static_cast<std::uint8_t>(at(238).u8()), has_bit(buttons, 1),
                                    has_bit(buttons, 2), has_bit(buttons, 0)});
        DemoFrame frame{.time = time,
                        .origin = at(104).vector(),
                        .velocity = at(92).vector(),
                        .pitch = angles.x,
                        .yaw = angles.y,
                        .command = static_cast<std::int32_t>(part.commands.size()) - 1,
                        .gravity = at(288).f32(),
                        .on_ground = at(84).i32() != 0,
                        .crouched = at(124).f32() == crouched_eye};
        frame.origin.z += frame.crouched ? 6.0F : -12.0F;
        const std::int32_t health = at(144).i32();
        const std::uint32_t number = at(452).u32();
        const bool is_out_of_play =
            health <= 0 || (at(72).u32() | at(76).u32() | at(80).u32()) != 0;
        const bool has_gap = !part.frames.empty() && number - last_number_ > 1;
        frame.disturbance = is_out_of_play          ? Disturbance::dead
                            : has_gap               ? Disturbance::lost_commands
                            : health < last_health_ ? Disturbance::hurt
                                                    : Disturbance::none;
        gaps_ += has_gap ? 1 : 0;
        last_number_ = number;
        last_health_ = health;
        if (!is_out_of_play) {
            fastest_command_ = std::max(fastest_command_, glm::length(speeds));
        }
        if (!has_cvars_ && frame.gravity > 0.0F) {
            read_cvars(part.tuning, at(288));
            has_cvars_ = true;
        }
        builder_.add_frame(part, frame);
    }

    DemoBuilder& builder_;
    bool is_counter_strike_ = false;
    bool has_cvars_ = false;
    std::uint32_t last_number_ = 0;
    std::int32_t last_health_ = 0;
    std::size_t gaps_ = 0;
    float fastest_command_ = 0.0F;
};

}  // namespace

void read_goldsrc_demo(DemoBuilder& builder) {
    GoldSrcDemoReader{builder}.read();
}

}  // namespace strafelab
