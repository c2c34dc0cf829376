#!/usr/bin/env bash
# windows_test.sh BUILD_FOLDER
# Runs the pinned hashes and the zip's program and library under Wine. It needs a display.
set -euo pipefail
built=$(realpath "$1")
course=$(realpath "$(dirname "$0")/../../assets/runs/course.csv")

folder=$(mktemp -d)
export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
export SDL_AUDIODRIVER=dummy
unset XDG_CONFIG_HOME
trap 'wineserver -k || true; wineserver -w; rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "$1" >&2
    exit 1
}

# expect STATUS COMMAND...
# What it prints is left in the files out and err.
expect() {
    local status=0
    wine "${@:2}" >out 2>err </dev/null || status=$?
    ((status == $1)) || fail "${*:2}: the status is $status and not $1: $(cat out err)"
}

# has TEXT FILE
has() {
    grep -qF -- "$1" "$2" || fail "$2 lacks '$1': $(head "$2")"
}

wineboot --init 2>/dev/null
wine "$built/pinned_hashes.exe"

cmake -E tar xf "$built/strafelab-windows.zip"
cd strafelab
cp "$built/c_tests.exe" library
wine library/c_tests.exe

echo "Output, pipes and statuses"
expect 0 strafelab.exe sim "Z:$course"
cmp <(grep '^[0-9]' out) <(grep '^[0-9]' "$course")
echo '@strafelab.exe cvars | find "sv_friction"' >pipe.cmd
expect 0 cmd /c pipe.cmd
has sv_friction out
expect 1 cmd /c 'strafelab.exe verify runs\course.csv --set sv_accelerate=3'
expect 2 strafelab.exe check нет.map
has 'нет.map: cannot be read' err

echo "Paths in any script"
mkdir 地図🚀
cp maps/demo.map 地図🚀/карта.map
printf '# strafelab-run 3\r\n# map карта.map\r\nforward,yaw\r\n1,0\r\n1,0\r\n' >地図🚀/бег.csv
expect 0 strafelab.exe sim '地図🚀\бег.csv'
has 地図🚀/карта.map out
cp out итог.csv
expect 0 strafelab.exe verify 'ит*.csv'

echo "Files as dropped on the icon, saving over a file, and the settings folder"
echo 'sv_friction 7' >трение.cfg
echo old >снимок.png
expect 0 strafelab.exe 地図🚀/бег.csv трение.cfg --size 320x240 --screenshot снимок.png
has IHDR снимок.png
has old снимок.png.bak

mkdir Пользователь
# Wine sets APPDATA itself when a process comes from outside, so cmd has to change it.
APPDATA_WANTED="Z:${PWD//\//\\}\\Пользователь" wine cmd /c \
    'set APPDATA=%APPDATA_WANTED%&& strafelab.exe 地図🚀\карта.map --size 640x480 --record запись.csv' \
    >out 2>err </dev/null &
game=$!
xdotool search --sync --onlyvisible --name '^strafelab - ' windowfocus
xdotool keydown w sleep 2 keyup w key grave sleep 1 type 'sv_friction 5; quit'
xdotool key Return
wait $game || fail "the game ended with status $?: $(cat err)"
has 'sv_friction 5' Пользователь/strafelab/settings.cfg
has '# map 地図🚀/карта.map' запись.csv
expect 0 strafelab.exe verify запись.csv
