#pragma once

#include "lab/lab.hpp"
#include "run/demos/demo.hpp"
#include "run/highlights.hpp"

namespace strafelab {

/// Watches and races the games' own demos, and lists the highlights of whatever is watched.
class Demos : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Plays one of its parts on `map` or, if that is null, on the map that it names. Throws
    /// `Error`.
    void watch(Demo demo, std::size_t part, const OpenMap* map = nullptr);

    /// Goes to another part of the demo that is being watched.
    void choose(std::size_t part);

    /// Takes over the part that is being watched, which goes on as a ghost.
    void race_from_here();

    /// Races a part on the open map, from where it starts.
    void race(const Demo& demo, std::size_t part);

    void on_reset(const Reset& reset) override;

    /// Null unless a demo is being watched.
    [[nodiscard]] const Demo* watched() const { return demo_.get(); }
    [[nodiscard]] std::size_t part() const { return part_; }
    [[nodiscard]] const std::vector<Highlight>& highlights() const { return highlights_; }

private:
    void show(const std::shared_ptr<const Demo>& demo, std::size_t part, const OpenMap& map);
    [[nodiscard]] OpenMap map_for(const Demo& demo, const DemoPart& part);

    std::shared_ptr<const Demo> demo_;
    std::size_t part_ = 0;
    std::vector<Highlight> highlights_;
};

/// Whether a map's file has the name that a demo gives.
[[nodiscard]] bool is_map_of(const DemoPart& part, const std::optional<std::filesystem::path>& map);

}  // namespace strafelab
