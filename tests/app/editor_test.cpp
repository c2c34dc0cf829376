#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace strafelab::test {
namespace {

std::string editor_file(const std::string& name) {
    return read_text_file(source_folder / "assets/trenchbroom/strafelab" / name, 1);
}

struct EditorClass {
    std::string name;
    bool is_solid = false;
    std::string keys{};  ///< Those with a default, which the editor writes.
};

/// Reads `@KindClass … = NAME : …` lines, and `KEY(type) : "help" : DEFAULT` lines under them.
std::vector<EditorClass> editor_classes() {
    std::vector<EditorClass> classes;
    std::istringstream text{editor_file("strafelab.fgd")};
    bool in_class = false;
    for (std::string line; std::getline(text, line);) {
        const std::size_t help_end = line.find("\" : ");
        if (line.starts_with('@')) {
            in_class = !line.starts_with("@BaseClass");
            if (in_class) {
                classes.push_back({std::string{words_of(line.substr(line.find("= ") + 2)).front()},
                                   line.starts_with("@SolidClass")});
            }
        } else if (in_class && help_end != std::string::npos && contains(line, ") : ")) {
            std::string value = line.substr(help_end + 4);
            std::erase(value, '"');
            classes.back().keys +=
                "'" + std::string{trimmed(line.substr(0, line.find('(')))} + "' '" + value + "' ";
        }
    }
    return classes;
}

}  // namespace

TEST_CASE("every class that the editor offers is run, with the defaults that it writes") {
    const nlohmann::json config = nlohmann::json::parse(editor_file("GameConfig.cfg"));
    CHECK(config.at("entities").at("setDefaultProperties") == true);

    const std::string path =
        entity_text("func_train", "'target' 'far'", box_text({0, 0, 0}, {8, 8, 8})) +
        point_text("path_corner", "far", "900 0 300");
    const auto note_on = [&path](const EditorClass& thing) {
        const std::string keys = thing.keys + "'target' 'far' 'item' 'item_key1' ";
        return level_of(world_text() + start_text() + path +
                        (thing.is_solid
                             ? entity_text(thing.name, keys, box_text({200, 0, 0}, {264, 64, 64}))
                             : entity_text(thing.name, keys + "'origin' '200 0 32'")))
            .note;
    };
    CHECK_THAT(note_on({"func_made_up", true}), says("func_made_up"));

    const std::vector<EditorClass> classes = editor_classes();
    CHECK(classes.size() > 40);
    for (const EditorClass& thing : classes) {
        CAPTURE(thing.name, thing.keys);
        CHECK(note_on(thing).empty());
    }
}

}  // namespace strafelab::test
