#!/usr/bin/env bash
# window_test.sh PROGRAM ENDING
# Plays in the real window, ends the game with a signal or an xdotool command, and reads the recording.
# shellcheck disable=SC2016 # The dollars in single quotes are awk's.
set -euo pipefail
program=$1 ending=$2

if [[ -z ${WINDOW_TEST_DISPLAY:-} ]]; then
    if ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
        echo "Skipped: needs xvfb-run and xdotool"
        exit
    fi
    WINDOW_TEST_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1280x720x24 -noreset' "$0" "$@"
fi

folder=$(mktemp -d)
cd "$folder"
echo 'bind f10 "export started.cfg"; bind f12 "export caught-up.cfg"' >test.cfg
HOME=$folder XDG_CONFIG_HOME=relative APPDATA=$folder/appdata SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy \
    nohup "$program" --size 1280x720 --exec test.cfg --record run.csv &
game=$!
trap 'kill -KILL $game 2>/dev/null || true; rm -rf "$folder"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

# await FILE [XDOTOOL-COMMAND...]
await() {
    until [[ -e $1 ]]; do
        kill -0 $game || fail "the game has stopped"
        xdotool "${@:2}" sleep 0.1
    done
}

# Waits for some frames, however slow the machine: the game answers a key with a file. Only one key
# is ever on its way, so each answer comes from a later frame than the last.
frames() {
    for _ in $(seq "${1:-3}"); do
        rm -f caught-up.cfg
        xdotool key F12
        await caught-up.cfg
    done
}

send() {
    xdotool "$@"
    frames
}

xdotool search --sync --onlyvisible --name '^strafelab' windowfocus
await started.cfg key F10
frames
kill -s HUP $game
# The console's key is a dead one on a German keyboard. The whole visit comes within one frame, and
# the console then takes a frame to open, one for the text and one for each move of Return.
setxkbmap de
kill -s STOP $game
xdotool key 49 type --delay 0 'export typed.cfg'
xdotool key Return Escape
kill -s CONT $game
frames 10
[[ -e typed.cfg ]] || fail "the console misread what was typed"
send keydown w
send mousemove_relative -- -500 0
send key space
send key F1
send mousemove 225 158
send mousedown 1
send mousemove_relative 60 0
send mouseup 1
send key r
if [[ $ending == SIG* ]]; then
    kill -s "$ending" $game
    wait $game || fail "the game ended with status $?"
else
    xdotool search --name '^strafelab' "$ending"
    wait $game || true
fi

[[ -e .config/strafelab/settings.cfg ]] || fail "the settings are not in ~/.config"

# Columns: 2 forward, 4 jump, 7 yaw, 13 vz.
found() {
    awk -F, "/^[0-9]/ { if (!rows++) yaw = \$7; $2 } END { exit !found }" run.csv ||
        fail "the recording has no $1"
}
found "running" 'found += $2 == 1 && $11 * $11 + $12 * $12 > 100 * 100'
found "turn of 33 degrees" 'turn = ($7 - yaw + 360) % 360; found += turn > 32.99 && turn < 33.01'
found "jump" 'found += $4 == 1 && $13 > 200'
grep -q '^# set sv_friction ' run.csv || fail "the recording has no change of friction"
grep -q '^# event respawn' run.csv || fail "the recording has no respawn"
"$program" sim run.csv | cmp - run.csv
