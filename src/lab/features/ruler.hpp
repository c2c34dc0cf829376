#pragma once

#include "lab/lab.hpp"
#include "lab/profile/cached.hpp"
#include "tools/measure/edge_jump.hpp"

#include <optional>
#include <string>

namespace strafelab {

/// What it takes to get from one point to another.
struct RulerReading {
    enum class Takes { walk, jump, strafe_jump, more };

    Takes takes = Takes::more;
    // The widest gap that each jump crosses to a floor of that height; none if it was not tried.
    std::optional<float> jump{};
    std::optional<float> strafe_jump{};
};

/// Measures between two points. Walking is tried on the map. For a jump they are the edges of a
/// gap, with a free run-up and nothing in the way.
class Ruler : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Sets the first point, or else the second.
    void mark(glm::vec3 point);
    void clear();

    /// Takes a reading. After a change of cvars, it waits until they are at rest.
    void on_frame(double seconds) override;
    void on_reset(const Reset& reset) override;

    [[nodiscard]] const std::optional<glm::vec3>& from() const { return from_; }
    [[nodiscard]] const std::optional<glm::vec3>& to() const { return to_; }
    [[nodiscard]] const std::optional<RulerReading>& reading() const { return reading_; }

private:
    RulerReading read(glm::vec3 from, glm::vec3 to, const Playthrough& game);

    std::optional<glm::vec3> from_;
    std::optional<glm::vec3> to_;
    std::optional<RulerReading> reading_;
    Settings settings_;
    std::string map_hash_;
    double wait_ = 0.0;
    Cached<Settings, std::optional<EdgeJump>> strafe_jump_;
};

/// Such as "256 units across, 32 up".
[[nodiscard]] std::string span_text(glm::vec3 way);
[[nodiscard]] std::string reading_text(const RulerReading& reading);

}  // namespace strafelab
