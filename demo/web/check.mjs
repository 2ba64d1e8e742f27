// Plays the web build in a real browser: node check.mjs ADDRESS BROWSER SCREENSHOTS
// Frames are drawn in software and slowly, so each step waits for the game and never for the clock.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [address, executablePath, screenshots] = process.argv.slice(2);
const launch = (...more) =>
  chromium.launch({
    executablePath,
    headless: false,
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", ...more],
  });
let browser = await launch("--window-size=800,660");
const context = await browser.newContext({ viewport: null });
let page = await context.newPage();

const faults = [];
function watch(context) {
  context.setDefaultTimeout(180_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => {
    // Fyrox writes its own errors and warnings as plain lines.
    if (message.type() === "error" || /^\[(ERROR|WARNING)\]| WARN /.test(message.text()))
      faults.push(message.text());
  });
}
watch(context);

// Notes the game's sound output, and plugs in a gamepad that the steps below can work.
await context.addInitScript(() => {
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
// These go through the window, as a player's do. Playwright's own go straight to the page.
const hand = (...words) => execFileSync("xdotool", words.map(String));
// A click is placed from the middle of the page.
async function click(across, down) {
  const [x, y] = await page.evaluate(
    ([across, down]) => [
      screenX + outerWidth / 2 + across,
      screenY + outerHeight - innerHeight / 2 + down,
    ],
    [across, down],
  );
  hand("mousemove", Math.round(x), Math.round(y), "click", 1);
}
async function resume(what) {
  // Resume is the first row of the menu, which is in the middle.
  await click(-150, -173);
  await until(what, () => document.pointerLockElement && document.body.dataset.paused === "false");
  await frames(10);
  assert.equal(await page.getAttribute("body", "data-paused"), "false", "it paused again");
}
async function frames(count) {
  while (count--) await page.evaluate(() => new Promise(requestAnimationFrame));
}
const shoot = (name) => page.screenshot({ path: `${screenshots}/${name}.png` });
const stored = () => page.evaluate(() => localStorage.getItem("clamber.options"));

async function playByTouch() {
  const [width, height] = [844, 390];
  // An emulated density alone does not reach the size of a canvas in pixels.
  browser = await launch("--force-device-scale-factor=2");
  const phone = await browser.newContext({
    viewport: { width, height },
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
  });
  watch(phone);
  page = await phone.newPage();
  const screen = await phone.newCDPSession(page);
  const fingers = new Map();
  async function touch(type, id, x, y) {
    if (type !== "touchEnd") fingers.set(id, { id, x, y });
    const touchPoints = type === "touchEnd" ? [fingers.get(id)] : [...fingers.values()];
    if (type === "touchEnd") fingers.delete(id);
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(2);
  }
  async function drag(id, from, to) {
    await touch("touchStart", id, ...from);
    await touch("touchMove", id, ...to);
  }
  async function tap(x, y) {
    await touch("touchStart", 0, x, y);
    await touch("touchEnd", 0);
  }
  const pushStick = () => drag(1, [130, 300], [130, 245]);

  await page.goto(`${address}?level=playground`);
  await state("it loads on a phone", "idle");
  await shoot("phone-start");
  await pushStick();
  await passes("a thumb walks forward", 2, 9.6);
  await touch("touchEnd", 1);
  // The jump button is 1.4 eighths of the height from the corner.
  await touch("touchStart", 2, width - 0.175 * height, 0.825 * height);
  await state("a button jumps to the lip", "hang");
  await shoot("phone-hang");
  await pushStick();
  await state("two fingers at once climb", "climb");
  await touch("touchEnd", 1);
  await touch("touchEnd", 2);
  await state("it stands on top", "idle");

  await drag(3, [500, 120], [700, 120]);
  await touch("touchEnd", 3);
  await pushStick();
  await passes("a drag turns the view to the right", 0, -0.8);
  await shoot("phone-walk");
  await touch("touchEnd", 1);

  await tap(width - 35, 25);
  await paused("a tap opens the menu", true);
  await frames(3);
  await shoot("phone-menu");
  await tap(width / 2 - 120, 75);
  await paused("a tap resumes", false);
  await page.setViewportSize({ width: height, height: width });
  await tap(300, 400);
  await frames(4);
  await shoot("phone-upright");
}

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
  await click(0, 150);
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

  for (let step = 0; step < 4; step++) hand("mousemove_relative", 100, 0);
  await page.keyboard.down("KeyW");
  await passes("the mouse turns the view to the right", 0, -0.8);
  await page.keyboard.up("KeyW");

  hand("key", "Escape");
  await paused("Escape frees the mouse and pauses", true);
  await frames(2);
  await resume("one click resumes, however soon");

  hand("key", "ctrl+t");
  await until("another tab frees the mouse", () => !document.pointerLockElement);
  hand("key", "ctrl+w");
  await paused("the game waits behind it", true);
  await frames(3);
  await resume("one click resumes after that too");

  const asked = page.waitForEvent("dialog");
  hand("keydown", "ctrl");
  await frames(2);
  hand("key", "w", "keyup", "ctrl");
  await (await asked).dismiss();
  await paused("Ctrl+W asks before it closes the tab", true);

  for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await until("an option is stored", () =>
    localStorage.getItem("clamber.options")?.includes('quality = "low"'),
  );
  await shoot("menu");

  // A second tab is opened before the first saves again.
  const first = page;
  page = await context.newPage();
  await page.goto(`${address}?level=&companion`);
  await state("the summit loads", "idle");
  await shoot("summit");
  await first.evaluate(() => {
    const options = localStorage.getItem("clamber.options");
    localStorage.setItem("clamber.options", options.replace("invert_look = false", "invert_look = true"));
  });
  await first.close();
  await page.keyboard.press("Escape");
  await paused("Escape pauses", true);
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await until("another option is stored", () =>
    /volume = 0\.[67]/.test(localStorage.getItem("clamber.options")),
  );
  assert.match(await stored(), /quality = "low"/, "the first option did not last");
  assert.match(await stored(), /invert_look = true/, "the other tab's option was overwritten");

  for (const key of [...Array(6).fill("ArrowUp"), "Enter"])
    await page.keyboard.press(key);
  await until("the address follows the menu", () => location.search.includes("level=harbour"));
  const reloaded = page.waitForEvent("load");
  hand("key", "F5");
  await reloaded;
  await state("F5 reloads the harbour", "idle");
  await shoot("harbour");

  const screen = await context.newCDPSession(page);
  for (const [name, width, height, deviceScaleFactor] of [
    ["small", 640, 330, 1],
    ["dense", 760, 520, 2],
  ]) {
    const metrics = { width, height, deviceScaleFactor, mobile: false };
    await screen.send("Emulation.setDeviceMetricsOverride", metrics);
    for (const part of ["hud", "menu"]) {
      await frames(6);
      const picture = await screen.send("Page.captureScreenshot");
      writeFileSync(`${screenshots}/${name}-${part}.png`, picture.data, "base64");
      await page.keyboard.press("Escape");
    }
  }

  await page.evaluate(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  );
  await page.getByRole("button", { name: "Reload" }).waitFor();
  console.log("ok: a lost picture is explained");
  await shoot("lost");
  await browser.close();

  await playByTouch();
} catch (error) {
  await shoot("failure");
  console.error(faults.join("\n"), await page.evaluate(() => ({ ...document.body.dataset })));
  throw error;
} finally {
  await browser.close();
}
