// macOS sends no keyup for a key that is let go under Cmd. SDL would hold that key down for good,
// and take each later press of it for a repeat. So the missing keyups are sent from here.

export class CommandKey {
  /** By their codes, the keydowns that have had no keyup. */
  #down = new Map();

  constructor() {
    addEventListener("keydown", (event) => this.#press(event), true);
    addEventListener("keyup", (event) => this.#lift(event), true);
  }

  #press(event) {
    if (/^(Meta|Shift|Control|Alt)$/.test(event.key)) return;
    if (!event.repeat) this.#release(event.code);
    this.#down.set(event.code, event);
    // A field repeats a key by itself, for as long as it seems to be down.
    if (event.metaKey && event.target.matches?.("input")) setTimeout(() => this.#release(event.code));
  }

  #lift(event) {
    this.#down.delete(event.code);
    if (event.key === "Meta") for (const code of this.#down.keys()) this.#release(code);
  }

  #release(code) {
    if (!this.#down.has(code)) return;
    const { key, keyCode } = this.#down.get(code);
    dispatchEvent(new KeyboardEvent("keyup", { code, key, keyCode }));
  }
}
