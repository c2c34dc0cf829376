# shellcheck shell=bash
# What scripts/web and scripts/windows share. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Toolchains and libraries' sources are kept here, for every checkout.
tools=${STRAFELAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/strafelab}

# NAME:PACKAGE for the Debian libraries that are inside the page and the Windows program alike.
# shellcheck disable=SC2034
linked_libraries=(GLM:libglm-dev fmt:libfmt-dev CLI11:libcli11-dev nlohmann-json:nlohmann-json3-dev
    tinygltf:libtinygltf-dev tinyobjloader:libtinyobjloader-dev robin-map:robin-map-dev
    LZMA-SDK:lzma-dev stb:libstb-dev glad:python3-glad)

# die MESSAGE
die() {
    echo "$1" >&2
    exit 1
}

# fetch_source PACKAGE
# Unpacks a Debian source package as $tools/PACKAGE. It asks the system's Debian mirror, through
# lists of its own, so it changes nothing in apt and needs no root.
fetch_source() {
    [[ ! -d $tools/$1 ]] || return 0
    command -v apt-get >/dev/null || die "There is no apt here. Unpack the sources of $1 as $tools/$1."
    echo "Fetching the sources of $1" >&2
    local work=$tools/apt
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    rm -rf "$work/unpacked"
    mkdir -p "$work/lists/partial" "$work/unpacked"
    # shellcheck disable=SC2016 # These are apt's own variables.
    local line='deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)'
    { apt-get indextargets --format "$line" 'Origin: Debian'
      apt-get indextargets --format "$line" 'Origin: Ubuntu'; } | sort -u >"$work/sources.list"
    [[ -s $work/sources.list ]] || die "apt knows of no mirror. Run 'sudo apt-get update' and try again."
    "${apt[@]}" update >&2
    (cd "$work/unpacked" && "${apt[@]}" source "$1" >/dev/null)
    mv "$work"/unpacked/*/ "$tools/$1"
}

# link_headers
# Gives a cross compiler those of the system's headers that suit any target, and no others.
link_headers() {
    local name
    mkdir -p "$tools/include"
    for name in glm tsl fmt nlohmann CLI stb lzma tiny_gltf.h tiny_obj_loader.h; do
        ln -sfn "/usr/include/$name" "$tools/include/$name"
    done
}

# prepare_cross_build PACKAGE...
# Installs the packages, and all that the game is built from for another target.
prepare_cross_build() {
    install_packages "${portable_packages[@]}" dpkg-dev "$@"
    link_headers
    fetch_source libsdl2
    fetch_source imgui
}

# from_conda PACKAGE VERSION FILE
# Installs a conda-forge package as $tools/PACKAGE, unless FILE is there.
from_conda() {
    [[ ! -e $3 ]] || return 0
    local installer
    installer=$(command -v micromamba || command -v mamba || command -v conda) ||
        die "This needs $1 $2 from conda-forge, and micromamba, mamba or conda to install it. Put one on the PATH."
    echo "Installing $1 $2 in $tools/$1" >&2
    "$installer" create --quiet --yes --prefix "$tools/$1" --override-channels -c conda-forge "$1=$2" >&2
}
