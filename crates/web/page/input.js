// Gathers the keyboard, the mouse, touches and gamepads as the events of `src/events.rs`.

/** How far a touchpad scrolls for one notch of a wheel, in pixels, lines and pages. */
const SCROLL_A_NOTCH = [100, 3, 1];
/** Our numbers for the left, right and middle button, in the order of the bits of `buttons`. */
const MOUSE_BUTTONS = [1, 3, 2];
/** The places of our buttons in the W3C's standard gamepad, where the triggers are 6 and 7. */
const GAMEPAD_BUTTONS = [0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15];

class GameInput {
  #events = [];

  constructor(canvas, toggleFullscreen) {
    this.canvas = canvas;
    for (const type of ["keydown", "keyup"]) {
      addEventListener(type, (event) => this.#takeKey(event, toggleFullscreen));
    }
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      canvas.addEventListener(type, (event) => this.#takePointer(event));
    }
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#takeWheel(event), { passive: false });
    addEventListener("blur", () => this.#events.push({ type: "blur" }));
  }

  /** Returns all that has happened since the last call. */
  take() {
    // Browsers offer gamepads only to pages that came over HTTPS.
    const gamepads = [...(navigator.getGamepads?.() ?? [])].map((pad) =>
      pad?.mapping !== "standard" ? null : {
        buttons: GAMEPAD_BUTTONS.map((place) => pad.buttons[place]?.pressed ?? false),
        axes: [0, 1, 2, 3].map((axis) => pad.axes[axis] ?? 0).concat([6, 7].map((place) => pad.buttons[place]?.value ?? 0)),
      });
    return [...this.#events.splice(0), { type: "gamepads", gamepads }];
  }

  #takeKey(event, toggleFullscreen) {
    const down = event.type === "keydown";
    if (down && event.altKey && event.code === "Enter") {
      return event.repeat || toggleFullscreen();
    }
    // Windows reports AltGr as Ctrl with Alt, and that does type.
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    // The browser keeps its shortcuts and function keys, but Space and the arrows must not scroll.
    if (!isShortcut && !/^F\d+$/.test(event.code)) event.preventDefault();
    if (down && !isShortcut && [...event.key].length === 1) this.#events.push({ type: "text", text: event.key });
    if (!event.repeat) this.#events.push({ type: "key", code: event.code, down });
  }

  /** The first finger is the mouse with its left button. */
  #takePointer(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") this.canvas.setPointerCapture(event.pointerId);
    const { width, height } = this.canvas;
    const box = this.canvas.getBoundingClientRect();
    const scale = Math.min(box.width / width, box.height / height);
    if (event.type !== "pointercancel") {
      const x = (event.clientX - box.left - box.width / 2) / scale + width / 2;
      const y = (event.clientY - box.top - box.height / 2) / scale + height / 2;
      this.#events.push({ type: "pointer", x, y });
    }
    MOUSE_BUTTONS.forEach((button, bit) => this.#events.push({ type: "button", button, down: Boolean(event.buttons >> bit & 1) }));
  }

  #takeWheel(event) {
    event.preventDefault();
    const notch = SCROLL_A_NOTCH[event.deltaMode];
    this.#events.push({ type: "wheel", x: event.deltaX / notch, y: -event.deltaY / notch });
  }
}
