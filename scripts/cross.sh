# shellcheck shell=bash
# What scripts/web and scripts/windows share. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Toolchains and libraries' sources are kept here, for every checkout.
tools=${STRAFELAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/strafelab}

# The Debian packages that go into the page and the Windows program: as headers, and as sources.
header_packages=(libglm-dev libfmt-dev libcli11-dev nlohmann-json3-dev libtinyobjloader-dev
    robin-map-dev libstb-dev python3-glad)
decoder_packages=(zlib xz-utils bzip2 draco meshoptimizer libwebp)

# licence_files
# Prints NAME:FILE for each of those.
licence_files() {
    local package
    for package in "${header_packages[@]}"; do
        echo "$package:/usr/share/doc/$package/copyright"
    done
    for package in libsdl2 imgui "${decoder_packages[@]}"; do
        echo "$package:$tools/$package/debian/copyright"
    done
}

# die MESSAGE
die() {
    echo "$1" >&2
    exit 1
}

# debian_mirror
# Prints the one that apt uses, or nothing on another system.
debian_mirror() {
    # shellcheck disable=SC2016 # This is apt's own variable.
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# fetch_source PACKAGE [DEBIAN_RELEASE]
# Unpacks a Debian source package as $tools/PACKAGE. It asks the system's Debian mirror, through
# lists of its own, so it changes nothing in apt and needs no root.
fetch_source() {
    [[ ! -d $tools/$1 ]] || return 0
    command -v apt-get >/dev/null || die "There is no apt here. Unpack the sources of $1 as $tools/$1."
    echo "Fetching the sources of $1" >&2
    local work=$tools/apt
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
        -o Dir::State::status=/dev/null)
    rm -rf "$work/unpacked"
    mkdir -p "$work/lists/partial" "$work/unpacked"
    # shellcheck disable=SC2016 # These are apt's own variables.
    local line='deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)'
    { apt-get indextargets --format "$line" 'Origin: Debian'
      apt-get indextargets --format "$line" 'Origin: Ubuntu'; } | sort -u >"$work/sources.list"
    if (($# > 1)) && [[ -n $(debian_mirror) ]]; then
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $2 main" \
            >"$work/sources.list"
    fi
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
    for name in glm tsl fmt nlohmann CLI stb tiny_obj_loader.h; do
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
    local package
    for package in "${decoder_packages[@]}"; do
        fetch_source "$package" trixie
    done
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
