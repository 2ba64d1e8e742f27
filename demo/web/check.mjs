// Plays the web build in a real browser: node check.mjs ADDRESS BROWSER SCREENSHOTS
// Frames are drawn in software and slowly, so each step waits for the game and never for the clock.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [address, executablePath, screenshots] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath,
  args: ["--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({ viewport: { width: 800, height: 520 } });
page.setDefaultTimeout(180_000);

const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => {
  // Fyrox writes its own errors and warnings as plain lines.
  if (message.type() === "error" || /^\[(ERROR|WARNING)\]| WARN /.test(message.text()))
    faults.push(message.text());
});

// Notes the game's sound output, and plugs in a gamepad that the steps below can work.
await page.addInitScript(() => {
  // A driven browser takes every script for a gesture, so the rule for sound is applied here.
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true), true);
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      window.sound = this;
      this.suspend();
    }

    async resume() {
      if (wasClicked) await super.resume();
    }
  };
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
  window.pad = {
    id: "Pad",
    index: 0,
    connected: true,
    mapping: "standard",
    axes: [0, 0, 0, 0],
    buttons,
  };
  navigator.getGamepads = () => [window.pad];
});

async function until(what, holds, argument) {
  const failure = page.waitForSelector("body[data-failure]", { state: "attached", timeout: 0 });
  await Promise.race([page.waitForFunction(holds, argument), failure.catch(() => {})]);
  assert.deepEqual(faults, []);
  assert.equal(await page.getAttribute("body", "data-failure"), null);
  console.log(`ok: ${what}`);
}
const state = (what, name) => until(what, (name) => document.body.dataset.state === name, name);
const paused = (what, is) => until(what, (is) => document.body.dataset.paused === is, String(is));
const feet = async () => (await page.getAttribute("body", "data-feet")).split(" ").map(Number);
const passes = (what, axis, place) =>
  until(what, ([axis, place]) => document.body.dataset.feet.split(" ")[axis] / place > 1, [
    axis,
    place,
  ]);
const shoot = (name) => page.screenshot({ path: `${screenshots}/${name}.png` });
const stored = () => page.evaluate(() => localStorage.getItem("clamber.options"));

try {
  const network = await page.context().newCDPSession(page);
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: 3e6,
    uploadThroughput: -1,
  });
  await page.goto(`${address}?level=playground`, { waitUntil: "commit" });
  await until("the bar moves", () => document.querySelector("progress")?.value > 0.2);
  await shoot("loading");
  await state("it loads", "idle");
  await shoot("start");

  assert.equal(await page.evaluate(() => sound.state), "suspended");
  await page.mouse.click(400, 400);
  await until("a click captures the mouse", () => document.pointerLockElement);
  await until("a click starts the sound", () => sound.state === "running" && sound.currentTime > 0);

  // The wall ahead is 2 m high, and its face is at z = 10.
  await page.keyboard.down("KeyW");
  await passes("a key walks forward", 2, 9.6);
  await page.keyboard.up("KeyW");
  await page.keyboard.down("Space");
  await state("it hangs", "hang");
  await page.keyboard.up("Space");
  await shoot("hang");
  await page.keyboard.down("KeyW");
  await state("it climbs", "climb");
  await page.keyboard.up("KeyW");
  await state("it stands", "idle");
  assert(Math.abs((await feet())[1] - 2) < 0.05, `it stands at ${await feet()}`);
  await shoot("top");

  await page.evaluate(() => (pad.axes[1] = -1));
  await passes("a gamepad's stick walks", 2, 11.5);
  await page.evaluate(() => (pad.axes[1] = 0));

  await page.mouse.move(800, 400, { steps: 4 });
  await page.keyboard.down("KeyW");
  await passes("the mouse turns the view to the right", 0, -0.8);
  await page.keyboard.up("KeyW");

  await page.evaluate(() => document.exitPointerLock());
  await paused("losing the mouse pauses", true);
  for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await until("an option is stored", () =>
    localStorage.getItem("clamber.options")?.includes('quality = "low"'),
  );
  await shoot("menu");

  await page.goto(`${address}?companion`);
  await state("the summit loads", "idle");
  await shoot("summit");
  await page.keyboard.press("Escape");
  await paused("Escape pauses", true);
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await until("another is stored", () =>
    /volume = 0\.[67]/.test(localStorage.getItem("clamber.options")),
  );
  assert.match(await stored(), /quality = "low"/, "the first option did not last");

  await page.goto(`${address}?level=harbour`);
  await state("the harbour loads", "idle");
  await shoot("harbour");
} catch (error) {
  console.error(faults.join("\n"), await page.evaluate(() => ({ ...document.body.dataset })));
  throw error;
} finally {
  await browser.close();
}
