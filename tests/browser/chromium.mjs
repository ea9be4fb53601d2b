// Serves a folder on this machine alone, and drives headless Chromium through its DevTools pipe.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";

const FLAGS = [
  "--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-pipe",
  "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
/** It is there only so that a fault cannot hang a check. */
const PATIENCE_MILLISECONDS = 600_000;

/** Calls `check(browser)`. `extra` has further files for the site, by their names. */
export async function withChromium(folder, extra, check) {
  const server = http.createServer((request, response) => {
    const name = path.basename(new URL(request.url, "http://site").pathname) || "index.html";
    const file = path.join(folder, name);
    const body = extra[name] ?? (fs.existsSync(file) ? fs.readFileSync(file) : null);
    const type = { ".html": "text/html", ".wasm": "application/wasm" }[path.extname(name)] ?? "text/plain";
    response.writeHead(body === null ? 404 : 200, { "Content-Type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "tilewright-"));
  const child = spawn("chromium", [...FLAGS, `--user-data-dir=${profile}`], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const browser = new Browser(child, `http://127.0.0.1:${server.address().port}/`);
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE_MILLISECONDS, new Error("Chromium never finished")).unref());
  try {
    return await Promise.race([check(browser), tooLate]);
  } finally {
    browser.send("Browser.close");
    await once(child, "exit");
    server.close();
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

class Browser extends EventEmitter {
  #lastId = 0;

  constructor(child, site) {
    super();
    Object.assign(this, { child, site });
    let rest = "";
    child.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (rest + text).split("\0");
      rest = messages.pop();
      for (const message of messages.map((text) => JSON.parse(text))) {
        this.emit(message.id ?? `${message.sessionId} ${message.method}`, message);
      }
    });
  }

  async send(method, params = {}, sessionId = undefined) {
    const id = ++this.#lastId;
    this.child.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
    const [{ result, error }] = await once(this, id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async newTab() {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab(this, sessionId);
    await Promise.all([tab.send("Page.enable"), tab.send("Runtime.enable")]);
    return tab;
  }
}

class Tab extends EventEmitter {
  /** All that the page has printed or thrown, of which `waitFor` removes what it has passed. */
  lines = [];

  constructor(browser, session) {
    super();
    Object.assign(this, { browser, session });
    const add = (line) => this.emit("line", this.lines.push(line));
    browser.on(`${session} Runtime.consoleAPICalled`, ({ params }) => add(params.args.map((it) => it.value ?? it.description).join(" ")));
    browser.on(`${session} Runtime.exceptionThrown`, ({ params }) => add(`Error: ${params.exceptionDetails.exception?.description}`));
  }

  send(method, params) {
    return this.browser.send(method, params, this.session);
  }

  /** Opens an address of the site, or without one loads the page again. */
  async open(address) {
    const loaded = once(this.browser, `${this.session} Page.loadEventFired`);
    await (address === undefined ? this.send("Page.reload") : this.send("Page.navigate", { url: this.browser.site + address }));
    await loaded;
  }

  /** Calls a function in the page, with arguments and a result that JSON can hold. */
  async call(work, ...values) {
    const expression = `(${work})(...${JSON.stringify(values)})`;
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  /** Returns the next line that matches, and fails at an error of the page. */
  async waitFor(pattern, onOther = () => {}) {
    for (;;) {
      if (this.lines.length === 0) await once(this, "line");
      const line = this.lines.shift();
      if (pattern.test(line)) return line;
      if (/^\w*Error: /.test(line)) throw new Error(line);
      onOther(line);
    }
  }
}
