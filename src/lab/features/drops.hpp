#pragma once

#include "lab/lab.hpp"
#include "lab/session/dropped_files.hpp"

#include <optional>
#include <span>

namespace strafelab {

/// Opens what is dropped on the window. Files may come in any order: a run waits for its map, a
/// mesh for its buffers, and the open map is drawn again when its textures or light arrive.
class Drops : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Runs the configs, opens the map or offers a list of several, and watches the first run. What
    /// goes wrong becomes a notice.
    void open(std::span<const std::filesystem::path> dropped);

    /// All that have been dropped, the newest first.
    [[nodiscard]] const std::vector<std::filesystem::path>& maps() const { return files_.maps(); }

    /// The map to watch a run on: the one that it names or, if that is absent, the open or a
    /// dropped one that is the same. With none it throws `Error`, and the run waits for its map.
    [[nodiscard]] OpenMap map_for(Run& run);

private:
    struct WaitingRun {
        std::filesystem::path file;
        std::filesystem::path map;
    };

    // Each of these returns whether it found something to do.
    bool run_configs(std::span<const std::filesystem::path> dropped);
    bool watch_run(std::span<const std::filesystem::path> dropped, bool has_maps);
    bool watch_waiting_run();
    bool use_zone_file(const std::filesystem::path& file);
    bool open_maps(const std::vector<std::filesystem::path>& maps,
                   std::span<const std::filesystem::path> dropped);
    bool redraw();

    void explain_unused(const std::filesystem::path& file);
    [[nodiscard]] std::optional<std::filesystem::path>
    dropped_map_named(const std::filesystem::path& map) const;

    DroppedFiles files_;
    std::optional<WaitingRun> waiting_run_;
    std::optional<std::filesystem::path> waiting_mesh_;
};

}  // namespace strafelab
