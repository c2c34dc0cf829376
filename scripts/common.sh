# shellcheck shell=bash
# shellcheck disable=SC2034 # The lists of packages are for the scripts that source this.
# What scripts/play, scripts/test and .ci/run share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# What every target is built with, and what the desktop game and the tests add to that.
portable_packages=(cmake ninja-build libglm-dev python3-glad libcli11-dev libfmt-dev
    nlohmann-json3-dev libstb-dev libtinyobjloader-dev robin-map-dev fonts-inter)
game_packages=("${portable_packages[@]}" g++ pkg-config libsdl2-dev libimgui-dev libminizip-dev
    zlib1g-dev liblzma-dev libbz2-dev libdraco-dev libmeshoptimizer-dev libwebp-dev libgl1 libegl1
    libgl1-mesa-dri)
test_packages=(catch2 libbullet-dev xvfb xauth xdotool)

# install_packages PACKAGE...
# Installs those that are missing. It names any that it cannot install, and lets CMake try without.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "There is no apt here. To get the libraries from conda-forge, see $root/environment.yml." \
            "Otherwise install what these Debian packages provide: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    local install=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get install -y -qq --no-install-recommends)
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${install[@]}" "${missing[@]}" >&2 && return
    # apt installs nothing if it lacks one package of a list.
    for package in "${missing[@]}"; do
        "${install[@]}" "$package" >&2 ||
            echo "Could not install $package. Trying to build without it." >&2
    done
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$folder" ${generator[@]+"${generator[@]}"} --log-level=WARNING "$@" >&2
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(cores)" --target "${@:-all}" >&2
}
