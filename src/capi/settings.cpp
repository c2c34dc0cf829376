#include "capi/handles.hpp"
#include "cvars/cvar.hpp"

#include <strafelab/config.hpp>

namespace strafelab::capi {
namespace {

// The library's texts again, each with a null at its end.

struct PresetTexts {
    std::string name, feel, group;
};

struct CvarTexts {
    std::string name, group, unit, help, choices;
};

const std::vector<PresetTexts>& preset_texts() {
    static const std::vector<PresetTexts> texts = [] {
        std::vector<PresetTexts> all;
        for (const PresetInfo& info : list_presets()) {
            all.push_back(
                {std::string{info.name}, std::string{info.feel}, std::string{info.group}});
        }
        return all;
    }();
    return texts;
}

const std::vector<CvarTexts>& cvar_texts() {
    static const std::vector<CvarTexts> texts = [] {
        std::vector<CvarTexts> all;
        for (const CvarInfo& info : list_cvars({})) {
            std::string choices;
            for (const std::string_view choice : info.choices) {
                choices.append(choices.empty() ? "" : " ").append(choice);
            }
            all.push_back({std::string{info.name}, std::string{info.group}, std::string{info.unit},
                           std::string{info.help}, choices});
        }
        return all;
    }();
    return texts;
}

/// 0 if there is no memory for the list.
std::uint32_t count_of(auto list) {
    std::size_t count = 0;
    guarded([&] { count = list().size(); });
    return static_cast<std::uint32_t>(count);
}

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab;
using namespace strafelab::capi;

uint32_t strafelab_preset_count() {
    return count_of(preset_texts);
}

strafelab_status strafelab_preset_at(uint32_t index, strafelab_preset* preset) {
    return guarded([&] {
        strafelab_preset& out = wanted(preset, "the preset");
        require(index < preset_texts().size(), "the index", "is past the last preset");
        const PresetTexts& texts = preset_texts()[index];
        out = {out.size, texts.name.c_str(), texts.feel.c_str(), texts.group.c_str()};
    });
}

uint32_t strafelab_cvar_count() {
    return count_of(cvar_texts);
}

strafelab_status strafelab_cvar_at(const strafelab_settings* settings, uint32_t index,
                                   strafelab_cvar* cvar) {
    return guarded([&] {
        strafelab_cvar& out = wanted(cvar, "the cvar");
        require(index < cvar_texts().size(), "the index", "is past the last cvar");
        const CvarTexts& texts = cvar_texts()[index];
        const CvarInfo info = list_cvars(values_of(settings))[index];
        out = {.size = out.size,
               .name = texts.name.c_str(),
               .group = texts.group.c_str(),
               .unit = texts.unit.c_str(),
               .help = texts.help.c_str(),
               .choices = texts.choices.c_str(),
               .value = info.value,
               .min = info.min,
               .max = info.max,
               .is_whole = bit_if(info.is_whole, 1),
               .is_read = bit_if(info.is_read, 1)};
    });
}

strafelab_status strafelab_settings_create(const char* preset, strafelab_settings** settings) {
    return guarded([&] {
        strafelab_settings*& made = cleared(settings, "the place for the settings");
        made = new strafelab_settings{strafelab::preset(text_of(preset, "the preset's name"))};
    });
}

void strafelab_settings_destroy(strafelab_settings* settings) {
    delete settings;
}

strafelab_status strafelab_settings_set(strafelab_settings* settings, const char* name,
                                        const char* value) {
    return guarded([&] {
        set_cvar(present(settings, "the settings handle").values, text_of(name, "the cvar's name"),
                 text_of(value, "the cvar's value"));
    });
}

strafelab_status strafelab_settings_get(const strafelab_settings* settings, const char* name,
                                        float* value) {
    return guarded([&] {
        Settings copy = values_of(settings);
        present(value, "the place for the value") =
            require_cvar(cvars_of(copy), text_of(name, "the cvar's name")).get();
    });
}

strafelab_status strafelab_settings_load(strafelab_settings* settings, const char* text,
                                         size_t length, const char* name, const char** warnings) {
    return guarded([&] {
        Settings loaded = values_of(settings);
        settings->warnings = lines_of(load_config_text(loaded, bytes_of(text, length, "the text"),
                                                       text_of(name, "the text's name")));
        settings->values = loaded;
        if (warnings != nullptr) {
            *warnings = settings->warnings.c_str();
        }
    });
}

strafelab_status strafelab_settings_tick_length(const strafelab_settings* settings,
                                                float* seconds) {
    return guarded(
        [&] { present(seconds, "the place for the time") = tick_length(values_of(settings)); });
}
