#!/usr/bin/env bash
# Makes the game's pictures in docs/images/ again. Needs the packages of ./run test.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch SDL_AUDIODRIVER=dummy

# frame NAME GAME_OPTION...
frame() {
    xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' \
        build/bin/kerbside --autopilot --preset highest --size 1280x720 \
        --screenshot "$scratch/$1.png" "${@:2}"
}

# pack TRACK CAR SECONDS: a frame from a race of eight.
pack() {
    frame "$1" --mode race --cars 8 --seed 1 --track "$1" --car "$2" --at "$3"
}

# picture NAME FRAME...: several frames go two abreast, at half their size.
picture() {
    /usr/bin/python3 - "$scratch" "$@" <<'PYTHON'
import os
import sys

from PIL import Image

MOST_BYTES = 150_000
scratch, name, *frame_names = sys.argv[1:]
frames = [Image.open(f"{scratch}/{frame}.png").convert("RGB") for frame in frame_names]
sheet = frames[0]
if len(frames) > 1:
    width, height = sheet.width // 2, sheet.height // 2
    sheet = Image.new("RGB", (2 * width, (len(frames) + 1) // 2 * height))
    for index, frame in enumerate(frames):
        sheet.paste(frame.reduce(2), (index % 2 * width, index // 2 * height))
path = f"docs/images/{name}.jpg"
for quality in range(90, 30, -2):
    sheet.save(path, quality=quality, optimize=True)
    if os.path.getsize(path) < MOST_BYTES:
        break
else:
    sys.exit(f"{path} does not fit in {MOST_BYTES} bytes")
PYTHON
}

pack bay comet 9
picture race bay

pack harbour warden 27.3
picture night harbour

pack pines pip 10.5
pack mesa bison 17
pack frost breeze 9
pack maple arrow 9
picture places pines mesa frost maple

frame lagoon --mode kart --cars 12 --seed 1 --track lagoon --car fen --at 13
picture karts lagoon

frame city --mode city --scenario wobbly_business --at 220
picture city city

xvfb-run --auto-servernum --server-args '-screen 0 1440x840x24' \
    build/bin/kerbside photo --size 480x280 --out "$scratch/cars.png"
picture cars cars

xvfb-run --auto-servernum --server-args '-screen 0 1440x600x24' \
    build/bin/kerbside photo --driver={pico,fen,brock,lumi,tok,juno,mabel,ziggy} --size 360x300 \
    --columns 4 --angle 28 --out "$scratch/drivers.png"
picture drivers drivers

xvfb-run --auto-servernum --server-args '-screen 0 1440x380x24' \
    build/bin/kerbside photo --person={hero,officer,mechanic,rival,docker,professor,stout,jogger} \
    --size 180x380 --columns 8 --angle 25 --out "$scratch/people.png"
picture people people

xvfb-run --auto-servernum --server-args '-screen 0 1440x810x24' \
    build/bin/kerbside photo --from 4,-250 --from 550,-296 --from 330,-800,45,-45,4 \
    --hour={10,19.3,23} \
    --preset highest --size 480x270 --columns 3 --out "$scratch/districts.png"
picture districts districts

PYTHONPATH=tests /usr/bin/python3 -B -c 'import support.game; support.game.follow_modding_guide()'
frame barrel --track barrel_bay --at 4.68
picture barrel barrel
