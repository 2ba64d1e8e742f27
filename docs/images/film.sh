# Films the tour into a GIF. `./dev film` runs it on a virtual display: film.sh CLAMBER OUTPUT
set -euo pipefail
game=$1 output=$2
FPS=15 SECONDS_FILMED=11 LOADING_FRAMES=8

scratch=$(mktemp -d)
trap 'kill "$tour" 2>/dev/null; rm -rf "$scratch"' EXIT
XDG_CONFIG_HOME=$scratch "$game" tour --from "First Hold" --hz $((2 * FPS)) --ticks-per-frame 2 &
tour=$!

# Software rendering is slow and uneven, so each new picture counts as one frame of the film.
ffmpeg -nostdin -loglevel error -f x11grab -draw_mouse 0 -framerate 12 -i "$DISPLAY" \
    -vf "scale=640:-1,mpdecimate=hi=64:lo=32:frac=0,trim=start_frame=$LOADING_FRAMES,setpts=N/$FPS/TB" \
    -r $FPS -frames:v $((FPS * SECONDS_FILMED)) -c:v ffv1 "$scratch/film.mkv"
ffmpeg -nostdin -loglevel error -y -i "$scratch/film.mkv" \
    -vf "split[a][b];[a]palettegen=max_colors=64[p];[b][p]paletteuse=dither=none" "$output"
