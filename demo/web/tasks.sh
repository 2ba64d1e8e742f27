# The tasks of `./dev` that build, serve and test the web demo.

WEB_TARGET=wasm32-unknown-unknown
PLAYWRIGHT=playwright-core@1.66
SITE=$TARGET/site

web_build() {
    install_packages build-essential python3
    local version tools=$TARGET/tools
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    if [[ $("$tools/bin/wasm-bindgen" --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
        say "installing wasm-bindgen $version"
        cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$tools"
    fi
    say "building for the web. The first time takes about 10 minutes on two cores, and later ones 4."
    cross_cargo $WEB_TARGET build --locked --profile web -p demo --no-default-features --features web --bin clamber-web
    rm -rf "$SITE"
    "$tools/bin/wasm-bindgen" --target web --no-typescript --remove-name-section --out-dir "$SITE" \
        "$TARGET/cross/$WEB_TARGET/web/clamber-web.wasm"
    gzip -9 <"$SITE/clamber-web_bg.wasm" >"$SITE/clamber-web.wasm.packed"
    rm "$SITE/clamber-web_bg.wasm"
    cp demo/web/{index.html,start.js} "$SITE"
    say "$SITE is ready for any host of static files. It is $(($(cat "$SITE"/* | wc -c) / 1000)) kB."
}

serve_site() { exec python3 -m http.server "$1" --bind 127.0.0.1 --directory "$SITE"; }

is_listening() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

web() {
    web_build
    say "open http://127.0.0.1:${1:-8000}/ to play, and press Ctrl+C here to stop."
    serve_site "${1:-8000}"
}

web_test() {
    web_build
    [[ -n ${CHROMIUM:-} ]] || install_packages chromium
    install_packages xvfb xauth openbox xdotool
    command -v npm >/dev/null || install_packages nodejs npm
    local work=$TARGET/web-test port=${1:-8001}
    mkdir -p "$work"
    npm install --silent --prefix "$work" $PLAYWRIGHT
    cp demo/web/check.mjs "$work"
    if is_listening "$port"; then
        say "port $port is in use. Give another: ./dev web-test PORT"
        exit 1
    fi
    serve_site "$port" 2>"$work/server.log" >&2 &
    trap "kill $!" EXIT
    until is_listening "$port"; do
        kill -0 $!
        sleep 0.1
    done
    # Only a browser with a window keeps Escape and its shortcuts to itself.
    xvfb-run --auto-servernum --server-args "-screen 0 1280x800x24" bash -c 'openbox & exec "$@"' - \
        node "$work/check.mjs" "http://127.0.0.1:$port/" "${CHROMIUM:-$(command -v chromium)}" "$work"
    say "the screenshots are in $work"
}
