# Films parts of the tours into a GIF. `./dev film` runs it on a virtual display: film.sh CLAMBER OUTPUT
set -euo pipefail
game=$1 output=$2
FPS=15 LOADING_FRAMES=8

scratch=$(mktemp -d)
trap 'kill "$tour" 2>/dev/null || true; rm -rf "$scratch"' EXIT

# Adds the seconds from $3 to $4 of the tour of the level $1, counted from its checkpoint $2.
scene() {
    local clip=$scratch/$1-${2// /}.mkv
    XDG_CONFIG_HOME=$scratch "$game" tour --level "$1" --from "$2" --hz $((2 * FPS)) --ticks-per-frame 2 &
    tour=$!
    # Software rendering is slow and uneven, so each new picture counts as one frame of the film.
    ffmpeg -nostdin -loglevel error -f x11grab -draw_mouse 0 -framerate 12 -i "$DISPLAY" \
        -vf "scale=640:-1,mpdecimate=hi=64:lo=32:frac=0,trim=start_frame=$((LOADING_FRAMES + FPS * $3)),setpts=N/$FPS/TB" \
        -r $FPS -frames:v $((FPS * ($4 - $3))) -c:v ffv1 "$clip"
    kill "$tour"
    echo "file '$clip'" >>"$scratch/clips"
}

scene summit "First Hold" 0 4
scene rooftops "The Long Wall" 0 8
scene harbour "The Lighthouse" 7 10
ffmpeg -nostdin -loglevel error -y -f concat -safe 0 -i "$scratch/clips" \
    -vf "split[a][b];[a]palettegen=max_colors=64[p];[b][p]paletteuse=dither=none" "$output"
