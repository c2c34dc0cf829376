#pragma once

#include "lab/lab.hpp"
#include "run/builder.hpp"
#include "run/writer.hpp"

#include <map>
#include <optional>

namespace strafelab {

/// Records live play, and appends it to a run file twice a second.
class Recorder : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Saves the recording under way first. Throws `Error`, and then has changed nothing.
    void start(const std::filesystem::path& file);

    /// A recording that cannot be saved where it was meant to go is kept among the user's own.
    /// Throws `Error` if that fails too, and then goes on recording.
    void stop();

    /// What it has so far; null while stopped.
    [[nodiscard]] const Run* run() const { return builder_ ? &builder_->run() : nullptr; }
    [[nodiscard]] bool is_recording() const { return builder_.has_value(); }

    /// The file that is being written; empty while stopped.
    [[nodiscard]] std::filesystem::path file() const { return builder_ ? output_.file : ""; }

    /// Where a recording keeps its map, if that was saved while it was being recorded.
    [[nodiscard]] static std::filesystem::path map_folder_for(std::filesystem::path run_file);

    void before_tick() override;
    void on_tick(const GameEvents& events) override;
    void before_reset(const Reset& reset) override;
    void on_reset(const Reset& reset) override;
    void on_frame(double seconds) override;

private:
    /// How much of the recording is on disk, and where.
    struct Output {
        std::filesystem::path file;
        RunWriter writer{};
        std::uintmax_t size = 0;
    };

    void begin_here();
    void flush();
    void write_whole(const std::filesystem::path& file);
    [[nodiscard]] std::filesystem::path next_file() const;
    void read_files_beside_map();

    /// Copies the open map, whose own file has just changed, and points the run at the copy.
    void keep_map_for(Run run, const std::filesystem::path& run_file);

    std::optional<RunBuilder> builder_;
    std::filesystem::path first_file_;
    Output output_;
    std::map<std::string, std::string> files_beside_map_;  ///< Such as a glTF's buffers, by name.
    double until_flush_ = 0.0;
};

}  // namespace strafelab
