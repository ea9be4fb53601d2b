// Plays an exported site and prints its hash: play.mjs SITE --frames N [--input FILE] [--save-dir DIR]
// The saves go from the folder into the browser's store, and afterwards back.

import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { withChromium } from "./chromium.mjs";

const text = { type: "string" };
const { values, positionals: [site] } = parseArgs({ options: { frames: text, input: text, "save-dir": text }, allowPositionals: true });
const saves = values["save-dir"];

/** Runs in the page. It adds files to the only game's store, and returns all that are there. */
async function exchangeFiles(files) {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
  const store = database.transaction("files", "readwrite").objectStore("files");
  if (files.length > 0) store.clear();
  for (const { path, base64 } of files) store.put({ path, bytes: Uint8Array.fromBase64(base64) });
  const all = await done(store.getAll());
  database.close();
  return all.map(({ path, bytes }) => ({ path, base64: bytes.toBase64() }));
}

await withChromium(site, values.input ? { replay: fs.readFileSync(values.input) } : {}, async (browser) => {
  const tab = await browser.newTab();
  if (saves) {
    // The game makes its store when it first runs.
    await tab.open("?frames=0");
    await tab.waitFor(/^hash /);
    const names = fs.readdirSync(saves, { recursive: true }).filter((name) => fs.statSync(path.join(saves, name)).isFile());
    await tab.call(exchangeFiles, names.map((name) => ({ path: name, base64: fs.readFileSync(path.join(saves, name), "base64") })));
    names.forEach((name) => fs.rmSync(path.join(saves, name)));
  }
  await tab.open(`?frames=${values.frames}${values.input ? "&input=replay" : ""}`);
  const hash = (await tab.waitFor(/^hash /)).slice("hash ".length);
  for (const file of saves ? await tab.call(exchangeFiles, []) : []) {
    fs.writeFileSync(path.join(saves, file.path), file.base64, "base64");
  }
  console.log(hash);
});
