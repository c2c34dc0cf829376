// Source's .dem, in layout 3.

#include "config/tuning.hpp"
#include "movement/rules/stance.hpp"
#include "run/demos/huffman.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

#include <cmath>

namespace strafelab {
namespace {

DemoCommand source_command(std::string_view bytes) {
    HuffmanStream in{bytes};  // Only for its plain bits.
    const auto next = [&in] { return in.bit() ? in.plain_bits(32) : 0; };
    const auto next_float = [&next] { return std::bit_cast<float>(next()); };
    next();
    next();
    DemoCommand command{.pitch = next_float(), .yaw = next_float()};
    next();
    command.forward = next_float();
    command.side = next_float();
    command.up = next_float();
    const std::uint32_t buttons = next();
    command.fire = has_bit(buttons, 0);
    command.jump = has_bit(buttons, 1);
    command.crouch = has_bit(buttons, 2);
    return command;
}

/// Reads the header, and returns the length of a tick.
double read_source_header(DemoBuilder& builder) {
    ByteStream& file = builder.in;
    file.skip(8);
    const std::int32_t layout = file.i32();
    builder.demo.protocol = file.i32();
    if (layout != 3) {
        builder.refuse(fmt::format("it is of Source's layout {}; only 3 is read, which Portal 2 "
                                   "and later games do not write",
                                   layout));
    }
    file.skip(520);
    const std::string_view map = file.take(260);
    file.skip(260);
    const double seconds = file.f32();
    const double ticks = file.i32();
    const double stated = ticks == 0.0 ? 0.0 : seconds / ticks;
    const double tick = stated >= 0.001 && stated <= 0.1 ? std::round(stated * 1e6) / 1e6 : 0.015;
    file.skip(8);
    DemoPart& part = builder.part(builder.add_part(map.substr(0, map.find('\0')), 0));
    part.tuning = tuning_of("source");
    set_from_demo(part.tuning, "tick_rate", static_cast<float>(1.0 / tick));
    part.has_velocity = false;
    part.why_no_proof = "its velocities cannot be read";
    return tick;
}

}  // namespace

void read_source_demo(DemoBuilder& builder) {
    constexpr unsigned last_kind = 8;
    constexpr unsigned the_end = 7;
    ByteStream& file = builder.in;
    const double tick_seconds = read_source_header(builder);
    DemoPart& part = builder.part(0);
    const bool has_commands = builder.demo.protocol >= 14;
    std::map<std::int32_t, std::int32_t> command_of_tick;
    std::vector<std::int32_t> ticks;
    for (unsigned kind = file.u8(); kind != the_end && !file.has_failed(); kind = file.u8()) {
        const std::int32_t tick = file.i32();
        if (kind == 0 || kind > last_kind) {
            builder.refuse(fmt::format("a record is of kind {}, so the file is damaged", kind));
        }
        if (kind == 2 && !ticks.empty() && tick < ticks.back()) {
            break;
        }
        ByteStream view{file.take(kind <= 2 ? 84 : (kind == 5 ? 4 : 0))};
        const std::optional<std::string_view> block = kind == 3 ? std::nullopt : builder.block();
        if (block && kind == 2) {
            view.skip(4);
            builder.add_frame(part, {.time = tick * tick_seconds,
                                     .origin = view.vector() + origin_height * upward,
                                     .pitch = view.f32(),
                                     .yaw = view.f32()});
            ticks.push_back(tick);
        } else if (block && kind == 5 && has_commands) {
            command_of_tick[tick] = static_cast<std::int32_t>(part.commands.size());
            builder.add_command(part, source_command(*block));
        }
    }
    for (std::size_t index = 0; index < ticks.size(); ++index) {
        if (const auto found = command_of_tick.find(ticks[index]); found != command_of_tick.end()) {
            part.frames[index].command = found->second;
        }
    }
}

}  // namespace strafelab
