#include "base/hash.hpp"
#include "base/text.hpp"
#include "collision/polyhedron.hpp"
#include "cvars/cvar.hpp"
#include "scene/scene_data.hpp"

namespace strafelab {

void check_number(float value, float low, float high, const char* what) {
    if (!(value >= low && value <= high)) {
        throw Error(std::string{what} + " must be a number from " + number_text(low) + " to " +
                    number_text(high));
    }
}

void check_vector(glm::vec3 vector, float limit, const char* what) {
    for (int axis = 0; axis < 3; ++axis) {
        check_number(vector[axis], -limit, limit, what);
    }
}

void check_place(glm::vec3 place, const char* what) {
    check_vector(place, static_cast<float>(world_limit), what);
}

void check_box(const Box& box, float least_size, const char* what) {
    check_place(box.min, what);
    check_place(box.max, what);
    if (glm::any(glm::lessThan(extent(box), glm::vec3{least_size}))) {
        throw Error(std::string{what} + " must be at least " + number_text(least_size) +
                    " units each way, from min to max");
    }
}

void check_placement(const Placement& placement) {
    constexpr float limit = 1e9F;
    check_place(placement.position, "a mover's position");
    check_vector(placement.axis, limit, "a mover's axis");
    check_number(placement.degrees, -limit, limit, "a mover's degrees");
}

void check_command(const Command& command) {
    constexpr float limit = 1e9F;
    for (const float number : {command.forward, command.side, command.pitch, command.yaw}) {
        check_number(number, -limit, limit, "each part of a command");
    }
}

void check_crate(const CrateOptions& options) {
    check_number(options.push_speed, 0.0F, 10000.0F, "a crate's push speed");
    check_number(options.friction, 0.0F, 100.0F, "a crate's friction");
}

std::uint64_t check_settings(Settings settings) {
    Hasher hasher;
    Settings defaults;
    const Cvars default_cvars = cvars_of(defaults);
    const Cvars cvars = cvars_of(settings);
    for (std::size_t row = 0; row < cvars.size(); ++row) {
        const Cvar& cvar = cvars[row];
        check_number(cvar.get(), cvar.limits.min, cvar.limits.max, std::string{cvar.name}.c_str());
        // Only what differs counts, so that a new cvar changes no hash.
        if (cvar.get() != default_cvars[row].get()) {
            for (const char letter : cvar.name) {
                hasher.add(static_cast<unsigned char>(letter));
            }
            hasher.add(cvar.get());
        }
    }
    return hasher.value();
}

}  // namespace strafelab
