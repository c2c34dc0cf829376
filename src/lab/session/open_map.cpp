#include "lab/session/open_map.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {

OpenMap::OpenMap(std::optional<std::filesystem::path> file, float mesh_scale, std::string_view hash)
    : file_(std::move(file)),
      watch_(file_ && !is_built_in() ? std::optional{FileWatch{file_on_disk(*file_)}}
                                     : std::nullopt),
      mesh_scale_(mesh_scale), text_(std::make_shared<const MapText>(read_map_text(file_, hash))),
      level_(std::make_shared<const Level>(open_level(*text_, Purpose::draw, mesh_scale))),
      material_set_(
          std::make_shared<const MaterialSet>(load_materials(level_->render_data, text_->files))) {
    if (file_) {
        file_ = text_->name;  // An archive stands for its only map.
    }
    constexpr std::size_t most_watched = 64;
    for (const std::string& name : level_->files_beside) {
        if (watches_beside_.size() < most_watched) {
            watches_beside_.emplace_back(std::filesystem::path{text_->name}.parent_path() / name);
        }
    }
}

OpenMap OpenMap::at_scale(float mesh_scale) const {
    return level_->mesh_scale && mesh_scale != mesh_scale_ ? OpenMap{file_, mesh_scale} : *this;
}

OpenMap OpenMap::map_of(const Run& run) const {
    const bool is_open = run.map == file_ &&
                         (!is_built_in() || read_map_text(file_, run.map_hash).text == text_->text);
    return is_open ? at_scale(run.mesh_scale) : OpenMap{run.map, run.mesh_scale, run.map_hash};
}

void OpenMap::report_problems(Notices& notices) const {
    for (const std::string& warning : warning_lines(level())) {
        notices.reply(warning);
    }
    for (const std::string& fault : material_set_->faults) {
        notices.reply(fault);
    }
    const std::size_t warnings = level().warnings.size();
    if (warnings > 0) {
        notices.tell(fmt::format("This map has {} warning{}; see the console", warnings,
                                 warnings > 1 ? "s" : ""));
    }
    // A map that shows the lab's look throughout misses nothing.
    std::vector<std::string> notes =
        material_set_->has_textures ? material_set_->notes : std::vector<std::string>{};
    std::ranges::move(notes_of(level()), std::back_inserter(notes));
    for (const std::string& note : notes) {
        notices.reply(note);
        notices.tell(note.substr(0, note.find(':')) + "; see the console");
    }
}

std::optional<OpenMap> OpenMap::saved_after(double seconds) {
    bool changed = watch_ && watch_->changed_after(seconds);
    for (FileWatch& watch : watches_beside_) {
        changed = watch.changed_after(seconds) || changed;
    }
    if (!changed) {
        return std::nullopt;
    }
    OpenMap saved{file_, mesh_scale_};
    error_.clear();
    // A mesh may have changed in a file beside it.
    const bool is_same = saved.text().text == text().text && !level().mesh_scale;
    return is_same ? std::nullopt : std::optional{std::move(saved)};
}

}  // namespace strafelab
