#include "run/demos/demo.hpp"

#include "base/text.hpp"
#include "files/files.hpp"
#include "run/demos/follow.hpp"
#include "run/demos/reading.hpp"

#include <fmt/format.h>

namespace strafelab {

Demo parse_demo(std::string_view bytes, const std::filesystem::path& file) {
    using namespace std::string_view_literals;
    const std::string ending = extension_of(file);
    DemoBuilder builder{bytes, file};
    Demo& demo = builder.demo;
    if (bytes.starts_with("HLDEMO\0"sv)) {
        demo.format = DemoFormat::goldsrc;
        read_goldsrc_demo(builder);
    } else if (bytes.starts_with("HL2DEMO\0"sv)) {
        demo.format = DemoFormat::source;
        read_source_demo(builder);
    } else if (ending == ".qwd" || ending == ".mvd") {
        demo.format = ending == ".qwd" ? DemoFormat::qwd : DemoFormat::mvd;
        read_quakeworld_demo(builder);
    } else if (ending == ".dm2") {
        demo.format = DemoFormat::quake2;
        read_quake2_demo(builder);
    } else if (ending.starts_with(".dm_")) {
        demo.format = DemoFormat::quake3;
        demo.protocol =
            ending.size() == 6
                ? static_cast<int>(
                      std::clamp(parse_number<float>(ending.substr(4)).value_or(0.0F), 0.0F, 99.0F))
                : 0;
        read_quake3_demo(builder);
    } else {
        read_quake_demo(builder);
    }
    Demo whole = std::move(builder).finish();
    for (DemoPart& part : whole.parts) {
        if (whole.format == DemoFormat::qwd) {
            match_commands_to_frames(part);
        }
    }
    return whole;
}

Demo read_demo(const std::filesystem::path& file) {
    try {
        return parse_demo(Files::disk().bytes(file, demo_limit_mib), file);
    } catch (const std::bad_alloc&) {
        throw Error(one_line(file.string()) +
                    ": this demo is too long for the memory that is free");
    }
}

std::string part_title(const DemoPart& part) {
    return fmt::format("level {}, {}: player {}{}{}, {:.0f} s", part.level, part.map, part.slot,
                       part.player.empty() ? "" : ", ", part.player, part.seconds());
}

std::string list_of_parts(const Demo& demo) {
    std::string text;
    for (const DemoPart& part : demo.parts) {
        text += "\n  " + part_title(part);
    }
    return text;
}

std::size_t choose_part(const Demo& demo, const PartChoice& choice) {
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < demo.parts.size(); ++index) {
        const DemoPart& part = demo.parts[index];
        const bool fits = choice.level.value_or(part.level) == part.level &&
                          (!choice.player || *choice.player == std::to_string(part.slot) ||
                           lowered(*choice.player) == lowered(part.player));
        if (!fits) {
            continue;
        }
        const DemoPart& best = demo.parts[chosen.value_or(index)];
        if (!chosen ||
            (part.level == best.level ? part.slot < best.slot : part.seconds() > best.seconds())) {
            chosen = index;
        }
    }
    if (!chosen) {
        throw Error(one_line(demo.source) +
                    ": has no such level or player. It has:" + list_of_parts(demo));
    }
    return *chosen;
}

}  // namespace strafelab
