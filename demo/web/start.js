// Downloads the game, starts it, and does for it what a browser leaves to the page.

const page = document.body.dataset;
const status = document.querySelector("#status");
const progress = document.querySelector("progress");

// It is packed already, since not every host of static files compresses.
async function download() {
  const response = await fetch("clamber-web.wasm.packed");
  if (!response.ok) throw new Error(`the download failed with status ${response.status}`);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      received += chunk.length;
      if (size) progress.value = received / size;
      status.textContent = `Loading: ${(received / 1e6).toFixed(1)} MB`;
      out.enqueue(chunk);
    },
  });
  const wasm = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
}

// A browser keeps sound off until a click, a key or the end of a touch, and Fyrox never asks again.
function resumeSoundOnInput() {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      for (const input of ["pointerdown", "pointerup", "keydown"])
        addEventListener(input, () => this.resume(), true);
    }
  };
}

// The Escape that frees the mouse never reaches the page, and the game should pause on it.
function pauseWhenMouseIsFreed() {
  document.addEventListener("pointerlockchange", () => {
    document.body.toggleAttribute("data-captured", document.pointerLockElement !== null);
    if (document.pointerLockElement || page.paused === "true" || page.failure) return;
    for (const type of ["keydown", "keyup"]) {
      document
        .querySelector("canvas")
        .dispatchEvent(new KeyboardEvent(type, { code: "Escape", key: "Escape" }));
    }
  });
}

// A browser refuses the mouse for a second or so after an Escape, and the click still counts after that.
function askForMouseUntilGiven() {
  const request = Element.prototype.requestPointerLock;
  Element.prototype.requestPointerLock = async function () {
    for (let tries = 0; tries < 20 && page.paused !== "true"; tries++) {
      try {
        return await request.call(this);
      } catch {
        await new Promise((again) => setTimeout(again, 150));
      }
    }
  };
}

// The game's canvas would swallow every key.
function leaveShortcutsToBrowser() {
  let isControlDown = false;
  for (const type of ["keydown", "keyup"])
    addEventListener(type, (key) => (isControlDown = key.ctrlKey), true);
  addEventListener(
    "keydown",
    (key) => {
      const isShortcut = key.ctrlKey || key.metaKey || key.altKey || /^F(5|11|12)$/.test(key.code);
      if (isShortcut) key.stopPropagation();
      else if (page.state) page.playing = "";
    },
    true,
  );
  // No page can have Ctrl+W, and a hand that crouches with Ctrl in other games will press it.
  addEventListener("beforeunload", (leaving) => {
    if (isControlDown && page.paused === "false") leaving.preventDefault();
  });
}

function whenSet(name, act) {
  new MutationObserver(() => act(page[name])).observe(document.body, {
    attributeFilter: [`data-${name}`],
  });
}

whenSet("failure", (reason) => {
  status.textContent = `The game has stopped: ${reason}.`;
  document.exitPointerLock?.();
});

whenSet("level", (level) => {
  const address = new URL(location);
  address.searchParams.set("level", level);
  history.replaceState(null, "", address);
});

addEventListener(
  "webglcontextlost",
  () => (page.failure = "the browser took its graphics away. Closing other tabs may help"),
  true,
);
addEventListener("gamepadconnected", () => (page.playing = ""));
addEventListener("touchstart", () => page.state && (page.playing = ""), true);
document.querySelector("button").onclick = () => location.reload();

// Keys go to the canvas, which Fyrox adds and does not focus.
new MutationObserver(() => document.querySelector("canvas")?.focus()).observe(document.body, {
  childList: true,
});

try {
  if (!new OffscreenCanvas(1, 1).getContext("webgl2"))
    throw new Error("this browser has no WebGL 2");
  resumeSoundOnInput();
  pauseWhenMouseIsFreed();
  askForMouseUntilGiven();
  leaveShortcutsToBrowser();
  // The game's script keeps the `AudioContext` that it finds, so it is loaded only now.
  const [game, wasm] = await Promise.all([import("./clamber-web.js"), download()]);
  await game.default({ module_or_path: wasm });
} catch (error) {
  // A download that fails or is cut short is a `TypeError`.
  const advice = "the download failed. Check your connection";
  page.failure ??= error instanceof TypeError ? advice : error.message;
}
