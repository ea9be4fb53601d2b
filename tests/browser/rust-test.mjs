// Cargo's runner for WebAssembly: runs a program of Rust tests in Chromium.

import path from "node:path";
import { withChromium } from "./chromium.mjs";

const [script, ...flags] = process.argv.slice(2);
const page = `<script>var Module = { arguments: ${JSON.stringify(flags)} };</script><script src="${path.basename(script)}"></script>`;
const result = await withChromium(path.dirname(script), { "index.html": page }, async (browser) => {
  const tab = await browser.newTab();
  await tab.open("");
  return tab.waitFor(/^test result:/, console.log);
});
console.log(result);
process.exitCode = result.startsWith("test result: ok") ? 0 : 1;
