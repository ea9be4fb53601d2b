// Loads the game, and runs it at 60 ticks a second. `src/session.rs` answers the requests.

const TICK_MILLISECONDS = 1000 / 60;
/** The most ticks between two frames. A machine that falls further behind slows the game down. */
const MAX_CATCH_UP = 4;

const showMessage = (text) => (document.getElementById("message").textContent = text);

function showError(error) {
  document.querySelector("progress").hidden = true;
  showMessage(`The game has stopped: ${error?.message ?? error}`);
  console.error(error);
}

/** Fetches a file of this site, and reports each part's length as it comes. */
async function download(address, onBytes = () => {}) {
  if (location.protocol === "file:") throw new Error("a browser runs it only from a web server, and not from a folder");
  const response = await fetch(address, { mode: "same-origin" });
  if (!response.ok) throw new Error(`${address} could not be loaded (status ${response.status})`);
  const counter = new TransformStream({
    transform(part, next) {
      onBytes(part.length);
      next.enqueue(part);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

class BrowserGame {
  #canvas = document.querySelector("canvas");
  #isRunning = false;
  #wantsFullscreen = false;

  constructor(runtime) {
    this.runtime = runtime;
  }

  static async load() {
    const { version, bytes } = document.body.dataset;
    const bar = Object.assign(document.querySelector("progress"), { max: bytes, value: 0 });
    const downloads = ["runtime.wasm", "game.zip"].map((name) => download(`${name}?${version}`, (length) => (bar.value += length)));
    const [wasmBinary, archive] = await Promise.all(downloads);
    const runtime = await createRuntime({ wasmBinary });
    runtime.FS.writeFile("game.zip", archive);
    return new BrowserGame(runtime);
  }

  /** `input` and `frames` in the page's address are the flags of `tilewright run`. */
  async start(flags) {
    const { FS } = this.runtime;
    const { id } = this.#ask({ do: "open", package: "game.zip" });
    FS.unlink("game.zip");
    this.lastFrame = Number(flags.get("frames") ?? Infinity);
    if (!/^\d+$/.test(flags.get("frames") ?? 0)) throw new Error("frames must be a whole number");
    const replay = flags.has("input") ? "replay.jsonl" : null;
    let isTakenOver = false;
    const onTakenOver = () => {
      isTakenOver = true;
      this.#attempt(() => this.#finish("The game goes on in another tab."));
    };
    if (replay) FS.writeFile(replay, await download(flags.get("input")));
    else this.saves = await BrowserSaves.open(FS, id, { onTakenOver, onFailure: (error) => this.#fail(`it could not be saved: ${error}`) });
    if (isTakenOver) throw new Error("it has been opened in another tab");
    const { sample_rate } = this.#ask({ do: "start", saves: replay ? null : SAVES_FOLDER, replay });

    this.speaker = new Speaker(sample_rate, (pairs) => {
      const { address } = this.#ask({ do: "mix", pairs });
      return new Float32Array(this.runtime.HEAPU8.buffer, address, 2 * pairs);
    });
    this.input = new GameInput(this.#canvas, () => this.#setFullscreen(!document.fullscreenElement));
    this.#listenToBrowser();
    document.querySelector("progress").hidden = true;
    [this.#isRunning, this.frame, this.nextTick] = [true, 0, performance.now()];
    this.#requestFrame();
  }

  #listenToBrowser() {
    addEventListener("pagehide", () => {
      this.#attempt(() => this.#finish(""));
      this.saves?.keepUnconfirmed();
    });
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    addEventListener("fullscreenchange", () => {
      this.#wantsFullscreen = Boolean(document.fullscreenElement);
      this.#attempt(() => this.#ask({ do: "fullscreen", on: this.#wantsFullscreen }));
    });
  }

  #ask(request) {
    const text = this.runtime.stringToNewUTF8(JSON.stringify(request));
    const answer = JSON.parse(this.runtime.UTF8ToString(this.runtime._tilewright_ask(text)));
    this.runtime._free(text);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  /** Runs a step if the game is still running. After an error its state may be half changed, so `OnQuit` is not called. */
  #attempt(step) {
    try {
      if (this.#isRunning) step();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error) {
    this.#isRunning = false;
    showError(error);
  }

  #requestFrame() {
    requestAnimationFrame((now) => this.#attempt(() => this.#runFrame(now)));
  }

  #runFrame(now) {
    this.#requestFrame();
    // Half a tick of slack keeps a screen of 60 Hz at one tick in each frame.
    const due = Math.round((now - this.nextTick) / TICK_MILLISECONDS) + 1;
    if (due < 1) return;
    this.nextTick += due * TICK_MILLISECONDS;
    const ticks = Math.min(due, MAX_CATCH_UP, this.lastFrame - this.frame);
    const { frame, has_quit, is_fullscreen } = this.#storingSaves({ do: "tick", ticks, events: this.input.take() });
    this.frame = frame;
    this.speaker.feed((ticks * TICK_MILLISECONDS) / 1000);
    this.#draw();
    // A browser grants the full screen only just after a key or a click.
    if (is_fullscreen !== this.#wantsFullscreen && (!is_fullscreen || navigator.userActivation.isActive)) {
      this.#setFullscreen(is_fullscreen);
    }
    if (frame >= this.lastFrame) console.log(`hash ${this.#finish("")}`);
    else if (has_quit) this.#finish("The game has ended. Load the page again to play on.");
  }

  /** What a script has saved is kept even if the script then fails, as it would be on a disk. */
  #storingSaves(request) {
    try {
      return this.#ask(request);
    } finally {
      this.saves?.store();
    }
  }

  #draw() {
    const { address, width, height } = this.#ask({ do: "draw" });
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const pixels = new Uint8ClampedArray(this.runtime.HEAPU8.buffer, address, 4 * width * height);
    this.#canvas.getContext("2d", { alpha: false }).putImageData(new ImageData(pixels, width), 0, 0);
  }

  #setFullscreen(on) {
    this.#wantsFullscreen = on;
    this.#ask({ do: "fullscreen", on });
    // A page inside another page may be refused, and then stays as it is.
    (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(console.warn);
  }

  /** Lets the scripts save, and returns the hash of the final state. */
  #finish(message) {
    this.#isRunning = false;
    const { hash } = this.#storingSaves({ do: "finish" });
    showMessage(message);
    return hash;
  }
}

BrowserGame.load().then((game) => game.start(new URLSearchParams(location.search))).catch(showError);
