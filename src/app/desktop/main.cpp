#include "app/options.hpp"
#include "app/subcommands.hpp"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) {
    using namespace strafelab;
    try {
        const std::optional<Options> options = parse_options(argc, argv);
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
