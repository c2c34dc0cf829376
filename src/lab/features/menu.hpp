#pragma once

#include "lab/lab.hpp"
#include "tools/teach/courses.hpp"

namespace strafelab {

/// The menu of things to play, as rows of items. ui/menu_view.cpp draws it.
class Menu : public Feature {
public:
    struct Item {
        std::string title;
        std::string detail;  ///< Such as a best time.
        std::string help;
        Words command;
        std::optional<Medal> medal{};
    };

    struct Row {
        std::string_view heading;
        std::vector<Item> items;
    };

    /// A column and a row.
    using Place = glm::ivec2;

    static constexpr int columns = 3;

    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// It selects the open course, or the course of the open lesson.
    void open();

    // These are for an open menu.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] Place selection() const { return selection_; }
    [[nodiscard]] const Item& selected() const;
    void select(Place place);
    void activate();

    /// Takes a key or a controller's button, by its name.
    void press(std::string_view key);

private:
    void add_courses(std::string_view wanted);
    void add_recent_maps();

    std::vector<Row> rows_;
    Place selection_{0};
};

}  // namespace strafelab
