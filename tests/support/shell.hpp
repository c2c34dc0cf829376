#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"

#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <cstdlib>

namespace strafelab::test {

/// Runs the program in a folder of its own, with no display.
struct Shell : TempFolder {
    Shell() {
        write("a.map", world_text() + start_text());
        write("a.csv", "# map a.map\nforward,yaw\n1,0\n1,0\n1,0\n1,0\n");
    }

    int run(const std::string& arguments, const std::string& variables = "") {
        const std::string line = "cd '" + path().string() +
                                 "' && env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "
                                 "XDG_RUNTIME_DIR=\"$PWD\" XDG_CONFIG_HOME=\"$PWD\" " +
                                 variables + " '" STRAFELAB_PROGRAM "' " + arguments +
                                 " >out 2>err";
        const int status = std::system(line.c_str());
        out = read("out");
        err = read("err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    nlohmann::json json(const std::string& arguments) {
        CHECK(run(arguments + " --json") == 0);
        return nlohmann::json::parse(out);
    }

    std::string out;
    std::string err;
};

}  // namespace strafelab::test
