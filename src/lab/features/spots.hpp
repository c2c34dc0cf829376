#pragma once

#include "lab/lab.hpp"

#include <span>
#include <string>
#include <vector>

namespace strafelab {

struct SavedSpot {
    std::string name;
    Playthrough game;
    float pitch = 0.0F;
    float yaw = 0.0F;
};

/// The spots saved on the open map, the oldest first. Whatever names one throws `Error`.
class Spots : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    static constexpr std::size_t most = 16;

    /// Saves the game as it is now, over any spot of that name. With no name it gets the next
    /// number, and when there are too many, the oldest with a number goes.
    void add(std::string name);

    /// Goes back to a spot, which becomes the current one. An empty name means the current one.
    void restore(std::string_view name);

    /// Of the one before the current one, going round.
    [[nodiscard]] std::string earlier_name() const;

    void on_reset(const Reset& reset) override;

    [[nodiscard]] std::span<const SavedSpot> all() const { return all_; }

    /// The one last saved or gone back to; empty if there is none.
    [[nodiscard]] const std::string& current_name() const { return current_; }

private:
    std::vector<SavedSpot> all_;
    std::string current_;
    int last_number_ = 0;
};

}  // namespace strafelab
