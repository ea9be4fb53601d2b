// Plays the caves in Chromium with real events: by-hand.mjs TILEWRIGHT RUNTIME [FOLDER FOR SCREENSHOTS]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { withChromium } from "./chromium.mjs";

/** Prints what reaches the game, and every tenth tick whether the cell under the first pointer is solid. */
const REPORTER = `
Reporter = {}
function Reporter:OnUpdate()
    local solid = Actor.Find("world"):GetComponent("Tilemap"):GetTerrain("solid", 502, 91)
    if Application.GetFrame() % 10 == 9 then print(solid == "" and "hole" or "solid") end
    if Input.GetMouseButtonDown("left") then print("left", Input.GetMousePosition()) end
    if Input.GetKeyDown("d") then print("key", Input.GetText()) end
    if Input.GetMouseWheel().y ~= 0 then print("wheel", Input.GetMouseWheel()) end
end`;

/** Runs in the page before the game, and says when a sound that is not silence is played. */
function listen() {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05)) globalThis.wasHeard = true;
    start.call(this, when);
  };
}

const [tilewright, runtime, screenshots] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tilewright-"));
const [project, site] = ["caves", "site"].map((name) => path.join(folder, name));
const scene = path.join(project, "scenes/world.scene");
execFileSync(tilewright, ["new", project]);
fs.writeFileSync(path.join(project, "component_types/Reporter.lua"), REPORTER);
fs.writeFileSync(scene, fs.readFileSync(scene, "utf8").replace(`"hud":`, `"reporter": {"type": "Reporter"}, "hud":`));
execFileSync(tilewright, ["export", project, "-o", site, "--target", "web", "--runtime", runtime]);
fs.rmSync(project, { recursive: true });

await withChromium(site, {}, async (browser) => {
  const open = async () => {
    const tab = await browser.newTab();
    // The game has 960x540 pixels, so 30 are left above it and below.
    await tab.send("Emulation.setDeviceMetricsOverride", { width: 960, height: 600, deviceScaleFactor: 1, mobile: false });
    await tab.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${listen})()` });
    await tab.open("");
    return tab;
  };
  const tab = await open();
  const look = async (name) => {
    const { data } = await tab.send("Page.captureScreenshot");
    if (screenshots) fs.writeFileSync(path.join(screenshots, `${name}.png`), data, "base64");
  };
  const mouse = (type, more) => tab.send("Input.dispatchMouseEvent", { type, x: 510, y: 280, ...more });
  for (let count = 0; count < 6; count++) assert.equal(await tab.waitFor(/^(solid|hole)/), "solid");
  await look("fresh");

  await mouse("mousePressed", { button: "left", buttons: 1, clickCount: 1 });
  assert.equal(await tab.waitFor(/^left/), "left\t(510, 250)");
  await tab.waitFor(/^hole/);
  await mouse("mouseReleased", { button: "left", buttons: 0, clickCount: 1 });
  await mouse("mouseWheel", { deltaX: 0, deltaY: 100 });
  assert.equal(await tab.waitFor(/^wheel/), "wheel\t(0, -1)");
  for (const type of ["keyDown", "keyUp"]) await tab.send("Input.dispatchKeyEvent", { type, code: "KeyD", key: "ł" });
  assert.equal(await tab.waitFor(/^key/), "key\tł");
  await tab.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await tab.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 430, y: 280 }] });
  assert.equal(await tab.waitFor(/^left/), "left\t(430, 250)");
  await tab.waitFor(/^hole/);
  await tab.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.waitFor(/^hole/);
  assert.ok(await tab.call(() => globalThis.wasHeard), "digging made no sound");
  await look("dug");

  await tab.open();
  tab.lines.length = 0;
  assert.equal(await tab.waitFor(/^(solid|hole)/), "hole");
  await look("reloaded");

  assert.equal(await (await open()).waitFor(/^(solid|hole)/), "hole");
  assert.equal(await tab.call(() => document.getElementById("message").textContent), "The game goes on in another tab.");
}).finally(() => fs.rmSync(folder, { recursive: true }));
console.log("In Chromium, keys, mouse, wheel, touch and sound work, and a hole lasts through a reload.");
