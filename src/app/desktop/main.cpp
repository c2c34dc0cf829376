#include "app/desktop/host.hpp"
#include "app/options.hpp"
#include "app/output.hpp"
#include "app/subcommands.hpp"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) {
    using namespace strafelab;
    prepare_output();
    try {
        std::optional<Options> options = parse_options(argc, argv);
        if (options && options->command == run_game) {
            prepare_for_window(*options);
        }
        const int status = options ? options->command(*options) : succeeded;
        if (std::fflush(stdout) == 0) {
            return status;
        }
        print_error("cannot write to standard output");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return bad_input;
}
