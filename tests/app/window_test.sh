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
    WINDOW_TEST_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1280x720x24' "$0" "$@"
fi

folder=$(mktemp -d)
cd "$folder"
echo 'bind f12 "export caught-up.cfg"' >test.cfg
HOME=$folder XDG_CONFIG_HOME=relative APPDATA=$folder/appdata SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy \
    nohup "$program" --size 1280x720 --exec test.cfg --record run.csv &
game=$!
trap 'kill -KILL $game 2>/dev/null || true; rm -rf "$folder"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

# Waits for a few frames, however slow the machine: the game answers a key with a file.
frames() {
    for _ in 1 2 3; do
        rm -f caught-up.cfg
        until [[ -e caught-up.cfg ]]; do
            kill -0 $game || fail "the game has stopped"
            xdotool key F12 sleep 0.1
        done
    done
}

send() {
    xdotool "$@"
    frames
}

xdotool search --sync --onlyvisible --name '^strafelab' windowfocus
frames
kill -s HUP $game
# The console's key is a dead one on a German keyboard. What follows it comes within the same frame.
setxkbmap de
xdotool key 49 type --delay 0 'export typed.cfg'
xdotool key Return Escape
frames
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
