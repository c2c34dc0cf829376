#include "run/demos/reading.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "config/tuning.hpp"

#include <fmt/format.h>

#include <cmath>

namespace strafelab {
namespace {

bool is_within(glm::vec3 vector, float limit) {
    return std::abs(vector.x) <= limit && std::abs(vector.y) <= limit &&
           std::abs(vector.z) <= limit;
}

/// Marks the frames that the player cannot have travelled to.
void mark_teleports(DemoPart& part) {
    constexpr float shortest = 64.0F;
    constexpr float fastest_unrecorded = 1500.0F;
    for (std::size_t i = 1; i < part.frames.size(); ++i) {
        const DemoFrame& before = part.frames[i - 1];
        DemoFrame& frame = part.frames[i];
        const float speed =
            part.has_velocity ? std::max(glm::length(before.velocity), glm::length(frame.velocity))
                              : fastest_unrecorded;
        const auto seconds = static_cast<float>(std::clamp(frame.time - before.time, 0.02, 0.5));
        if (glm::distance(before.origin, frame.origin) > shortest + 1.5F * speed * seconds) {
            frame.disturbance = std::max(frame.disturbance, Disturbance::teleport);
        }
    }
}

/// Gravity and top speed may change from frame to frame. The tuning gets their medians.
void take_usual_cvars(DemoPart& part) {
    for (const auto& [cvar, field] :
         {std::pair{"sv_gravity", &DemoFrame::gravity}, {"sv_maxspeed", &DemoFrame::max_speed}}) {
        std::vector<float> values;
        for (const DemoFrame& frame : part.frames) {
            values.insert(values.end(), frame.*field > 0.0F ? 1 : 0, frame.*field);
        }
        if (!values.empty()) {
            const auto middle = values.begin() + std::ssize(values) / 2;
            std::ranges::nth_element(values, middle);
            set_from_demo(part.tuning, cvar, *middle);
        }
    }
}

}  // namespace

std::string map_stem(std::string_view path) {
    constexpr std::size_t longest = 64;
    path.remove_prefix(std::min(path.find_last_of("/\\:") + 1, path.size()));
    path.remove_suffix(lowered(path).ends_with(".bsp") ? 4 : 0);
    return one_line(path.substr(0, longest));
}

void InfoStrings::add(std::string_view text) {
    const auto take_word = [&text] {
        text.remove_prefix(text.starts_with('\\') ? 1 : 0);
        const std::string_view word = text.substr(0, text.find('\\'));
        text.remove_prefix(word.size());
        return word;
    };
    while (!text.empty()) {
        const std::string_view key = take_word();
        set(key, take_word());
    }
}

void InfoStrings::set(std::string_view key, std::string_view value) {
    constexpr std::size_t most_keys = 1024;
    constexpr std::size_t longest = 256;
    if (const std::string name = lowered(key.substr(0, longest));
        values_.size() < most_keys || values_.contains(name)) {
        values_[name] = value.substr(0, longest);
    }
}

std::string_view InfoStrings::text(const std::string& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view{} : found->second;
}

std::optional<float> InfoStrings::number(const std::string& key) const {
    const std::string_view value = text(key);
    return parse_number<float>(value.substr(0, value.size() - (value.ends_with('f') ? 1 : 0)));
}

void set_from_demo(Tuning& tuning, std::string_view cvar, std::optional<float> value) {
    if (value && std::isfinite(*value)) {
        require_cvar(cvars_of(tuning), cvar).set(*value);
    }
}

void DemoBuilder::refuse(const std::string& why) const {
    throw Error(fmt::format("{}: byte {}: {}", one_line(demo.source), size_ - in.left(), why));
}

std::optional<std::string_view> DemoBuilder::block() {
    return block_of(in.i32());
}

std::optional<std::string_view> DemoBuilder::block_of(std::int64_t length) {
    // Only Source has blocks of more than 64 kB, for its tables of data.
    const std::int64_t longest = std::int64_t{1} << (demo.format == DemoFormat::source ? 24U : 18U);
    if (length < 0 || length > longest) {
        refuse(fmt::format(
            "a block says that it is {} bytes long, so the file is damaged or no demo", length));
    }
    const std::string_view bytes = in.take(static_cast<std::size_t>(length));
    return in.has_failed() ? std::nullopt : std::optional{bytes};
}

std::size_t DemoBuilder::add_part(std::string_view map, int slot) {
    constexpr std::size_t most_parts = 1024;
    if (demo.parts.size() == most_parts) {
        refuse(fmt::format("it has more than {} levels and players", most_parts));
    }
    demo.parts.push_back({map_stem(map), std::max(level_, 1), slot});
    return demo.parts.size() - 1;
}

void DemoBuilder::count_item() {
    if (++items_ > most_demo_frames) {
        refuse(fmt::format("it is past the limit of {} frames and commands", most_demo_frames));
    }
}

void DemoBuilder::add_frame(DemoPart& part, const DemoFrame& frame) {
    count_item();
    if (!is_within(frame.origin, 131072.0F) || !is_within(frame.velocity, 1e5F) ||
        !is_within({frame.pitch, frame.yaw, 0.0F}, 1e6F) || !(std::abs(frame.time) < 1e7) ||
        !is_within({frame.gravity, frame.max_speed, 0.0F}, 1e5F)) {
        refuse("a player's time, place or speed is out of range, so the file is damaged");
    }
    DemoFrame& added = part.frames.emplace_back(frame);
    added.pitch = shortest_turn(0.0F, frame.pitch);
    added.yaw = shortest_turn(0.0F, frame.yaw);
}

void DemoBuilder::add_command(DemoPart& part, const DemoCommand& command) {
    count_item();
    if (!is_within({command.forward, command.side, command.up}, 32768.0F) ||
        !is_within({command.pitch, command.yaw, 0.0F}, 1e6F)) {
        refuse("a command's angle or speed is out of range, so the file is damaged");
    }
    DemoCommand& added = part.commands.emplace_back(command);
    added.pitch = shortest_turn(0.0F, command.pitch);
    added.yaw = shortest_turn(0.0F, command.yaw);
}

Demo DemoBuilder::finish() && {
    const std::string name = one_line(demo.source);
    std::erase_if(demo.parts, [](const DemoPart& part) {
        const auto has_origin = [](const DemoFrame& frame) {
            return horizontal(frame.origin) != zero_vector;
        };
        return part.frames.size() < 2 || std::ranges::none_of(part.frames, has_origin);
    });
    if (demo.parts.empty()) {
        throw Error(
            name +
            (in.has_failed()
                 ? ": is cut short before any player has moved"
                 : ": holds no player's path. A server's or a proxy's recording may have none"));
    }
    std::ranges::for_each(demo.parts, mark_teleports);
    std::ranges::for_each(demo.parts, take_usual_cvars);
    if (in.has_failed()) {
        demo.warnings.push_back(name + ": is cut short; the frames up to there are kept");
    }
    if (skipped_blocks_ > 0) {
        demo.warnings.push_back(
            fmt::format("{}: {} of its blocks had unknown messages, and were read only up to those",
                        name, skipped_blocks_));
    }
    return std::move(demo);
}

}  // namespace strafelab
