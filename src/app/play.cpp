#include "app/play.hpp"
namespace strafelab {
int run_game(const Options&) {
    return 2;
}
}  // namespace strafelab
