#include "run/track.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace strafelab {
namespace {

bool is_before(double time, const Sample& sample) {
    return time < sample.time;
}

}  // namespace

HeldKeys keys_of(const Command& command) {
    return {static_cast<std::int8_t>(glm::sign(command.forward)),
            static_cast<std::int8_t>(glm::sign(command.side)), command.jump, command.crouch};
}

void Track::add(double seconds, const Snapshot& snapshot, const Command& command,
                const GameEvents& events, const Settings& settings) {
    assert(seconds >= 0.0);
    const Player& player = snapshot.game.player;
    const Camera camera = camera_of(snapshot.view, player, command.pitch, command.yaw, settings);
    samples_.push_back(
        {.time = end_time() + seconds,
         .origin = player.origin,
         .yaw = command.yaw,
         .speed = horizontal_length(player.velocity),
         .roll = camera.roll,
         .bob = camera.bob,
         .keys = keys_of(command),
         .crouched = player.crouched,
         .on_ground = player.on_ground,
         .jumped = events.moves.jumped,
         .hit_wall = events.moves.hit_wall,
         .placed = std::exchange(is_cut_, false) || events.placed_facing.has_value()});
}

void Track::keep_last(double seconds) {
    if (!samples_.empty() && end_time() - samples_.front().time > 2.0 * seconds) {
        samples_.erase(samples_.begin(), std::upper_bound(samples_.begin(), samples_.end(),
                                                          end_time() - seconds, is_before));
    }
}

std::span<const Sample> Track::between(double from, double to) const {
    const auto first = std::upper_bound(samples_.begin(), samples_.end(), from, is_before);
    return {first, std::upper_bound(first, samples_.end(), to, is_before)};
}

Sample Track::at(double time) const {
    assert(!samples_.empty());
    const auto next = std::upper_bound(samples_.begin(), samples_.end(), time, is_before);
    if (next == samples_.begin()) {
        return *next;
    }
    Sample sample = *(next - 1);
    if (next != samples_.end() && !next->placed) {
        sample.origin =
            glm::mix(sample.origin, next->origin,
                     static_cast<float>((time - sample.time) / (next->time - sample.time)));
    }
    return sample;
}

}  // namespace strafelab
