#include "lab/open_map.hpp"

#include <fmt/core.h>

#include <utility>

namespace strafelab {

OpenMap::OpenMap(std::optional<std::filesystem::path> file)
    : file_(std::move(file)),
      watch_(file_ ? std::optional{MapWatch{file_on_disk(*file_)}} : std::nullopt),
      text_(std::make_shared<const MapText>(read_map_text(file_))),
      level_(std::make_shared<const Level>(open_level(*text_, Purpose::draw))),
      skin_(std::make_shared<const Skin>(load_skin(*level_, text_->files))) {
    if (file_) {
        file_ = text_->name;  // An archive stands for its only map.
    }
}

std::shared_ptr<const Level> OpenMap::level_in(Edition edition) const {
    return edition == level_->edition
               ? level_
               : std::make_shared<const Level>(open_level(*text_, Purpose::draw, edition));
}

void OpenMap::introduce(Notices& notices) const {
    for (const std::string& warning : warning_lines(level())) {
        notices.reply(warning);
    }
    for (const std::string& fault : skin_->faults) {
        notices.reply(fault);
    }
    const std::size_t warnings = level().warnings.size();
    if (warnings > 0) {
        notices.tell(fmt::format("This map has {} warning{}; see the console", warnings,
                                 warnings > 1 ? "s" : ""));
    }
    // A map that shows the lab's look throughout misses nothing.
    std::vector<std::string> notes = skin_->has_look ? skin_->notes : std::vector<std::string>{};
    notes.push_back(level().note);
    std::erase(notes, "");
    for (const std::string& note : notes) {
        notices.reply(note);
        notices.tell(note.substr(0, note.find(':')) + "; see the console");
    }
}

std::optional<OpenMap> OpenMap::saved_after(double seconds) {
    if (!watch_ || !watch_->changed_after(seconds)) {
        return std::nullopt;
    }
    OpenMap saved{file_};
    error_.clear();
    return saved.level().hash == level().hash ? std::nullopt : std::optional{std::move(saved)};
}

}  // namespace strafelab
