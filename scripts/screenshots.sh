#!/usr/bin/env bash
# Makes the game's pictures in docs/images/ again. Needs the packages of ./run test.
set -euo pipefail
cd "$(dirname "$0")/.."

XDG_DATA_HOME=$(mktemp -d)
export XDG_DATA_HOME SDL_AUDIODRIVER=dummy
trap 'rm -rf "$XDG_DATA_HOME"' EXIT

# picture NAME GAME_OPTION...: drawn at twice the size, since Xvfb has no antialiasing.
picture() {
    xvfb-run --auto-servernum --server-args '-screen 0 2560x1440x24' \
        build/bin/kerbside --autopilot --size 2560x1440 --screenshot "$XDG_DATA_HOME/frame.png" "${@:2}"
    /usr/bin/python3 -c 'import sys, PIL.Image
PIL.Image.open(sys.argv[1]).reduce(2).save(sys.argv[2], quality=88, subsampling=0)' \
        "$XDG_DATA_HOME/frame.png" "docs/images/$1.jpg"
}

picture race --mode race --cars 10 --at 21

PYTHONPATH=tests /usr/bin/python3 -B -c 'import support.game; support.game.follow_modding_guide()'
picture barrel --track barrel_bay --at 5.07
