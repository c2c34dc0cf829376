// Opens the map that it is given, and prints "opened" or the error.

#include <strafelab/map.hpp>

#include <iostream>

int main(int count, char** names) try {
    for (int i = 1; i < count; ++i) {
        const strafelab::Map map = strafelab::load_map(names[i]);
        std::cout << "opened, with " << map.warnings.size() << " warnings\n";
    }
} catch (const strafelab::Error& error) {
    std::cout << error.what() << '\n';
}
