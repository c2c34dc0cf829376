#pragma once

#include <strafelab/movement.hpp>

#include <random>

namespace strafelab::test {

/// Seeded numbers that are the same on every platform, which the standard distributions are not.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8U) / 16777216.0F;
    }
    unsigned below(unsigned count) { return static_cast<unsigned>(engine_() % count); }
    bool one_in(unsigned count) { return below(count) == 0; }
    glm::vec3 within(glm::vec3 reach) {
        return {between(-reach.x, reach.x), between(-reach.y, reach.y), between(-reach.z, reach.z)};
    }

    /// Changes a command now and then, as a restless player would.
    void fidget(Command& command) {
        if (one_in(24)) {
            command.forward = one_in(2) ? 1.0F : static_cast<float>(below(3)) - 1.0F;
            command.side = one_in(8) ? between(-1, 1) : static_cast<float>(below(3)) - 1.0F;
            command.pitch = between(-90, 90);
            command.yaw = one_in(4) ? 45.0F * static_cast<float>(below(8)) : between(-180, 180);
            command.crouch = one_in(6);
            turn_ = one_in(2) ? 0.0F : between(-3, 3);
        }
        command.jump = one_in(12) ? one_in(3) : command.jump;
        command.yaw += turn_;
    }

private:
    std::mt19937 engine_;
    float turn_ = 0.0F;
};

}  // namespace strafelab::test
