#!/usr/bin/env bash
# Runs this game from a copy in the folder $1, and rebuilds its library twice while a character hangs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd) work=$1
root=$(cd "$here/../../../.." && pwd)
rm -rf "$work/project" && mkdir -p "$work/project/data" && cd "$work/project"
cp -R "$here"/{Cargo.toml,executor,game} "$root/Cargo.lock" .
cp "$root/demo/data/figure.glb" data/model.glb
cp "$here/../../presets/classic.clamber" data
sed -i.old "s|path = \"../..\"|path = \"$here/../..\"|" Cargo.toml

# These are the commands of the editor's Debug (HR) profile.
export CARGO_TARGET_DIR=$work/target RUSTFLAGS="-C prefer-dynamic=yes"
executor=(--package executor --no-default-features --features dylib)
build_game() {
    sed -i.old "s/^const BUILDS_TO_COME: u32 = .*/const BUILDS_TO_COME: u32 = $1;/" game/src/lib.rs
    cargo build --package game --features dylib-engine
}

await() {
    for _ in {1..600}; do
        if grep -m 1 "$1" log; then return; fi
        kill -0 "$game" 2>/dev/null || grep -q "$1" log || break
        sleep 0.1
    done
    cat log
    echo "the game never said: $1"
    exit 1
}

build_game 2
cargo build "${executor[@]}"
cargo run "${executor[@]}" &>log &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT
await "2 builds to come"
build_game 1
await "1 builds to come"
library=$(ls "$CARGO_TARGET_DIR"/debug/libgame.{so,dylib} 2>/dev/null || true)
rm "$library" && echo broken >"$library"
await "The last good build goes on"
build_game 0
await "both are on top"
wait $game
if grep -v "The last good build goes on" log | grep -E "ERROR|Clamber"; then exit 1; fi
echo "it hung through two reloads and a broken build"
