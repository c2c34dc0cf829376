#pragma once

#include "lab/lab.hpp"

#include <optional>

namespace strafelab {

/// Lets the player mark a start, checkpoints and a finish on any map, by aiming at two corners of
/// each. They are saved in the profile as a zone file, and used whenever that map is opened.
class ZoneEditor : public Feature {
public:
    enum class Kind { start, checkpoint, finish };
    static constexpr std::array<std::string_view, 3> kind_names{"start", "checkpoint", "finish"};

    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Begins a zone of that kind, which has no corner yet.
    void begin(Kind kind);
    /// Sets the first corner, or the second and so adds the zone. With no zone begun, it begins a
    /// start if the player has marked none, then a finish, and then checkpoints.
    void add_corner(glm::vec3 corner);
    /// Drops the zone that is being marked, or else takes back the last one that was.
    void undo();
    /// Goes back to the map's own zones. The player's file is kept as a backup.
    void clear();

    /// What is being marked, if anything is.
    [[nodiscard]] const std::optional<Kind>& kind() const { return kind_; }
    [[nodiscard]] const std::optional<glm::vec3>& first_corner() const { return first_corner_; }

    void on_reset(const Reset& reset) override;
    void on_frame(double seconds) override;

private:
    [[nodiscard]] std::filesystem::path file() const;
    /// Whether the player has a file of zones that differ from those in use.
    [[nodiscard]] bool has_saved_other_zones() const;
    [[nodiscard]] Kind next_kind() const;
    void add_zone(Kind kind, const Box& box);
    // With none, the map gets its own zones back. `change_to` also adds a step to undo.
    void change_to(const std::optional<TimerZones>& zones);
    void use(const std::optional<TimerZones>& zones);

    std::optional<Kind> kind_;
    std::optional<glm::vec3> first_corner_;
    std::vector<std::optional<TimerZones>> earlier_;  ///< The zones before each change.
    bool is_new_map_ = true;
};

/// The zone between two corners. It is at least a player wide, and twice a player high.
[[nodiscard]] Box zone_between(glm::vec3 a, glm::vec3 b);

}  // namespace strafelab
