#include "ui/console.hpp"

#include "base/text.hpp"
#include "lab/console/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace strafelab {

bool paste_lines(Lab& lab, std::string_view text) {
    text = trimmed(text);
    if (!lab.panes.console_open || text.find_first_of("\r\n") == std::string_view::npos) {
        return false;
    }
    lab.panes.pasted = text;
    return true;
}

void Console::edit(Lab& lab, ImGuiInputTextCallbackData& box) {
    std::string line;
    if (box.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
        const Completion completion = complete(lab, box.Buf);
        line = completion.line;
        if (!completion.options.empty()) {
            lab.notices.reply(fmt::format("{}", fmt::join(completion.options, "   ")));
        }
    } else {
        line = box.EventKey == ImGuiKey_UpArrow ? history_.earlier() : history_.later();
    }
    box.DeleteChars(0, box.BufTextLen);
    box.InsertChars(0, line.c_str());
}

void Console::draw(Lab& lab, Layout& layout) {
    ImGui::SetNextWindowFocus();
    begin_card("console", layout.dock(Layout::Edge::top, layout.viewport().size.y * 0.45F));
    ImGui::BeginChild("log", {0.0F, -ImGui::GetFrameHeightWithSpacing()});
    for (const Notice& notice : lab.notices.all()) {
        paragraph(notice.text, notice.kind == Notice::Kind::problem
                                   ? ink::bad
                                   : (notice.text.starts_with("> ") ? ink::cool : ink::text));
    }
    const Notice* const newest = lab.notices.all().empty() ? nullptr : &lab.notices.all().back();
    if (std::exchange(newest_, newest) != newest) {
        ImGui::SetScrollHereY(1.0F);
    }
    ImGui::EndChild();

    std::pair<Console*, Lab*> context{this, &lab};
    const auto callback = [](ImGuiInputTextCallbackData* box) {
        const auto [console, its_lab] = *static_cast<decltype(context)*>(box->UserData);
        console->edit(*its_lab, *box);
        return 0;
    };
    if (!ImGui::IsAnyItemActive()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1.0F);
    constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue |
                                          ImGuiInputTextFlags_CallbackCompletion |
                                          ImGuiInputTextFlags_CallbackHistory;
    std::string& pasted = lab.panes.pasted;
    const char* const hint =
        pasted.empty()
            ? "A cvar or a command. Try 'help' or 'find jump'; Tab completes."
            : "Press Enter to run the lines that you pasted, or close the console to drop them.";
    if (ImGui::InputTextWithHint("##line", hint, line_.data(), line_.size(), flags, callback,
                                 &context)) {
        const std::string line = line_.data();
        line_ = {};
        if (!pasted.empty()) {
            lab.notices.reply("> (pasted lines)");
            execute(lab, std::exchange(pasted, {}));
        }
        if (!line.empty()) {
            history_.add(line);
            lab.notices.reply("> " + line);
            execute(lab, line);
        }
    }
    ImGui::End();
}

}  // namespace strafelab
