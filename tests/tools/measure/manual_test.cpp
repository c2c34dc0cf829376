#include "base/text.hpp"
#include "movement/games/games.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "tools/measure/measure.hpp"

#include <strafelab/config.hpp>

#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

namespace strafelab::test {
namespace {

/// The cells of each row of the manual's table of games, by the row's first. The heading's is
/// empty.
std::map<std::string, std::vector<std::string>> table_of_games() {
    std::ifstream page{source_folder / "docs/movement.md"};
    std::string line;
    while (std::getline(page, line) && !line.starts_with("| | `default` |")) {
    }
    std::map<std::string, std::vector<std::string>> rows;
    for (; line.starts_with('|'); std::getline(page, line)) {
        std::istringstream row{line.substr(1)};
        std::vector<std::string> cells;
        for (std::string cell; std::getline(row, cell, '|');) {
            cells.emplace_back(trimmed(cell));
        }
        rows[cells.front()].assign(cells.begin() + 1, cells.end());
    }
    return rows;
}

/// All that rounds to the figure as it is printed.
Approx printed_as(const std::string& cell) {
    return near(std::stod(cell), contains(cell, ".") ? 0.0501 : 0.501);
}

}  // namespace

TEST_CASE("the manual's table of games has every model, with the figures that are measured") {
    const auto rows = table_of_games();
    REQUIRE(rows.at("").size() == game_rows.size());
    for (std::size_t column = 0; column < game_rows.size(); ++column) {
        const std::string& heading = rows.at("")[column];
        CAPTURE(heading);
        const Settings settings = preset(heading.substr(1, heading.size() - 2));
        CHECK(settings.model == static_cast<Model>(column));
        CHECK(settings.tick_rate == printed_as(rows.at("Ticks a second").at(column)));
        CHECK(row_of(settings.model).has(rule::crouching) ==
              (rows.at("Crouching").at(column) == "yes"));
        Measurer measurer{settings};
        for (const auto& [row, figure] : {std::pair{"Top speed", Figure::top_speed},
                                          {"Stop distance", Figure::stop_distance},
                                          {"Jump height", Figure::jump_height},
                                          {"Widest gap", Figure::jump_gap},
                                          {"Highest ledge", Figure::max_ledge}}) {
            CHECK(measurer.measure(figure).value_or(-1.0F) == printed_as(rows.at(row).at(column)));
        }
    }
}

}  // namespace strafelab::test
