#include "ui/map_list.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

/// The archive or folder that a map is in.
std::string home_of(const std::filesystem::path& map) {
    const std::filesystem::path folder = map.parent_path();
    const bool is_usual = lowered(folder.filename().string()) == "maps";
    return one_line((is_usual ? folder.parent_path() : folder).filename().string());
}

}  // namespace

/// Returns true when Enter is pressed.
bool MapList::draw_search() {
    const auto on_arrow = [](ImGuiInputTextCallbackData* box) {
        *static_cast<int*>(box->UserData) += box->EventKey == ImGuiKey_UpArrow ? -1 : 1;
        return 0;
    };
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1.0F);
    const bool entered = ImGui::InputTextWithHint(
        "##search", "Type to search. Enter opens, and Esc closes.", search_.data(), search_.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, on_arrow,
        &marked_);

    const std::string wanted = lowered(trimmed(search_.data()));
    std::vector<std::size_t> matches;
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        if (contains(lowered(maps_[i].filename().string()), wanted)) {
            matches.push_back(i);
        }
    }
    const int last = std::max(static_cast<int>(matches.size()) - 1, 0);
    marked_ = matches == matches_ ? std::clamp(marked_, 0, last) : 0;
    matches_ = std::move(matches);
    return entered;
}

void MapList::draw(Lab& lab, const Theme& theme, Layout& layout) {
    if (maps_ != lab.panes.map_list) {
        *this = {};
        maps_ = lab.panes.map_list;
    }
    if (maps_.empty()) {
        return;
    }
    begin_card("maps", layout.dock(Layout::Edge::left, theme.px(400)));
    heading(theme, fmt::format("Choose one of {} maps", maps_.size()));
    const int marked_before = marked_;
    bool chosen = draw_search() && !matches_.empty();
    ImGui::BeginChild("matches");
    if (marked_ != marked_before) {
        ImGui::SetScrollY(static_cast<float>(marked_) * ImGui::GetTextLineHeightWithSpacing() -
                          0.5F * ImGui::GetWindowHeight());
    }
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(matches_.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const std::filesystem::path& map = maps_[matches_[static_cast<std::size_t>(row)]];
            ImGui::PushID(row);
            if (ImGui::Selectable("##map", row == marked_)) {
                marked_ = row;
                chosen = true;
            }
            ImGui::SameLine(1.0F);
            label(one_line(map.stem().string()));
            ImGui::SameLine();
            label(home_of(map), ink::dim);
            ImGui::PopID();
        }
    }
    if (matches_.empty()) {
        paragraph("No map has that in its name.");
    }
    ImGui::EndChild();
    ImGui::End();
    if (chosen) {
        lab.notices.attempt(
            [&] { lab.open_map(maps_[matches_[static_cast<std::size_t>(marked_)]]); });
    }
}

}  // namespace strafelab
