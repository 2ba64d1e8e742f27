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

// A browser keeps sound off until a click or a key, and Fyrox never asks again.
function resumeSoundOnInput() {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      for (const input of ["pointerdown", "keydown"])
        addEventListener(input, () => this.resume(), true);
    }
  };
}

// The Escape that frees the mouse never reaches the page, and the game should pause on it.
function pauseWhenMouseIsFreed() {
  document.addEventListener("pointerlockchange", () => {
    document.body.toggleAttribute("data-captured", document.pointerLockElement !== null);
    if (document.pointerLockElement || page.paused === "true") return;
    for (const type of ["keydown", "keyup"]) {
      document
        .querySelector("canvas")
        .dispatchEvent(new KeyboardEvent(type, { code: "Escape", key: "Escape" }));
    }
  });
}

new MutationObserver(() => {
  status.textContent = `The game has stopped: ${page.failure}.`;
}).observe(document.body, { attributeFilter: ["data-failure"] });

// Keys go to the canvas, which Fyrox adds and does not focus.
new MutationObserver(() => document.querySelector("canvas")?.focus()).observe(document.body, {
  childList: true,
});

try {
  if (!new OffscreenCanvas(1, 1).getContext("webgl2"))
    throw new Error("this browser has no WebGL 2");
  resumeSoundOnInput();
  pauseWhenMouseIsFreed();
  // The game's script keeps the `AudioContext` that it finds, so it is loaded only now.
  const [game, wasm] = await Promise.all([import("./clamber-web.js"), download()]);
  await game.default({ module_or_path: wasm });
} catch (error) {
  page.failure ??= error.message;
}
