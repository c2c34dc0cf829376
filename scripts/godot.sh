# shellcheck shell=bash
# Godot 4, from Debian sid: no stable release has it. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/cross.sh"

godot_root=$tools/godot/root
godot_libraries=$godot_root/usr/lib/x86_64-linux-gnu

# unpack_from_sid FOLDER PACKAGE...
# Unpacks the packages, and all that they need, as FOLDER/root. It changes nothing in the system.
unpack_from_sid() {
    local folder=$1 work=$1/apt package
    shift
    [[ -n $(debian_mirror) ]] || die "apt knows of no Debian mirror. Set GODOT to a Godot 4 editor."
    echo "Unpacking $* in $folder" >&2
    rm -rf "$folder"
    mkdir -p "$work"/{lists/partial,archives/partial,root}
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) sid main" \
        >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State=$work" -o Dir::State::status=/dev/null -o "Dir::Cache=$work"
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    "${apt[@]}" install -y --download-only --no-install-recommends "$@" >&2
    for package in "$work"/archives/*.deb; do
        dpkg-deb -x "$package" "$work/root"
    done
    mv "$work/root" "$folder/root"
    rm -r "$work"
}

# use_godot
# Sets GODOT to a Godot 4 editor, unless it is set. sid's needs sid's own C library.
use_godot() {
    [[ -z ${GODOT:-} ]] || return 0
    [[ -d $godot_root ]] || unpack_from_sid "$tools/godot" godot godot-template-release
    export GODOT=$tools/godot/godot
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' \
        "$godot_libraries/ld-linux-x86-64.so.2" "$godot_libraries:$godot_libraries/pulseaudio" \
        "$godot_root/usr/bin/godot" >"$GODOT"
    chmod +x "$GODOT"
}

# dump_godot_header FOLDER
dump_godot_header() {
    [[ ! -e $1/gdextension_interface.h ]] || return 0
    mkdir -p "$1"
    (cd "$1" && XDG_DATA_HOME=$1 "$GODOT" --headless --quiet --dump-gdextension-interface >&2)
}
