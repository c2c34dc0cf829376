#include "lab/session/open_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

MapText with_files(MapText map, const Files& more) {
    map.files = map.files.then(more);
    return map;
}

bool has_same_light(const RenderData& one, const RenderData& other) {
    return std::ranges::equal(one.lightmaps, other.lightmaps, {}, &Lightmap::samples,
                              &Lightmap::samples);
}

bool has_same_images(const MaterialSet& one, const MaterialSet& other) {
    const auto is_alike = [](const Material& a, const Material& b) {
        return a.colour == b.colour && a.blend == b.blend && a.is_unseen == b.is_unseen &&
               (a.image && b.image ? a.image->texels == b.image->texels : a.image == b.image);
    };
    return std::ranges::equal(one.materials, other.materials, is_alike) &&
           std::ranges::equal(one.sky.clouds, other.sky.clouds, is_alike) &&
           one.sky.box.size() == other.sky.box.size() &&
           one.lightmaps.size() == other.lightmaps.size();
}

}  // namespace

OpenMap::OpenMap(std::optional<std::filesystem::path> file, float mesh_scale, std::string_view hash,
                 Files dropped, std::optional<TimerZones> zones)
    : file_(std::move(file)),
      watch_(file_ && !is_built_in() ? std::optional{FileWatch{file_on_disk(*file_)}}
                                     : std::nullopt),
      mesh_scale_(mesh_scale), dropped_(std::move(dropped)), zones_(std::move(zones)),
      text_(std::make_shared<const MapText>(with_files(read_map_text(file_, hash), dropped_))),
      level_(std::make_shared<const Level>(open_level(*text_, Purpose::draw, mesh_scale, zones_))),
      drawn_level_(level_), material_set_(std::make_shared<const MaterialSet>(
                                load_materials(level_->render_data, text_->files))) {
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

bool OpenMap::redraw() {
    if (is_built_in()) {
        return false;
    }
    const OpenMap again{file_, mesh_scale_, {}, dropped_, zones_};
    // If the file itself has changed, `saved_after` will find that.
    if (again.level().course_hash != level().course_hash ||
        (has_same_light(again.level().render_data, drawn_level_->render_data) &&
         has_same_images(*again.material_set_, *material_set_))) {
        return false;
    }
    drawn_level_ = again.level_;
    material_set_ = again.material_set_;
    return true;
}

OpenMap OpenMap::at_scale(float mesh_scale) const {
    return level_->mesh_scale && mesh_scale != mesh_scale_
               ? OpenMap{file_, mesh_scale, {}, dropped_, zones_}
               : *this;
}

OpenMap OpenMap::with_zones(std::optional<TimerZones> zones) const {
    OpenMap changed = *this;
    changed.zones_ = std::move(zones);
    if (changed.zones_ != level_->zones) {
        changed.level_ = changed.drawn_level_ = std::make_shared<const Level>(
            open_level(with_files(*text_, dropped_), Purpose::draw, mesh_scale_, changed.zones_));
    }
    return changed;
}

OpenMap OpenMap::map_of(const Run& run) const {
    const bool is_open = run.map == file_ &&
                         (!is_built_in() || read_map_text(file_, run.map_hash).text == text_->text);
    if (!is_open) {
        return OpenMap{run.map, run.mesh_scale, run.map_hash, dropped_, zones_for(run)};
    }
    const OpenMap scaled = at_scale(run.mesh_scale);
    return zones_for(run) && run.zones != level_->zones ? scaled.with_zones(run.zones) : scaled;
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
        // Most of the entities that are not run are monsters, lights and sounds.
        if (note != level().note) {
            notices.tell(note.substr(0, note.find(':')) + "; see the console");
        }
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
    OpenMap saved{file_, mesh_scale_, {}, dropped_, zones_};
    error_.clear();
    // A mesh may have changed in a file beside it.
    const bool is_same = saved.text().text == text().text && !level().mesh_scale;
    return is_same ? std::nullopt : std::optional{std::move(saved)};
}

}  // namespace strafelab
