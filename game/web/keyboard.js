// Which keys the game hears, and text on its way into the game's fields.
//
// Input methods and a phone's keyboard work only on a real field, so one that cannot be seen has the
// focus. Each change to it is told to the game as backspaces and new text.
import { CommandKey } from "./command_key.js";

/** So that there is always something for a phone's backspace to erase. */
const padding = " ".repeat(32);

function isForTheBrowser(event) {
  const command = event.ctrlKey || event.metaKey;
  // Ctrl+V comes back as a paste, which is the only way to the clipboard that asks no permission.
  return (
    /^F(5|11|12)$/.test(event.key) ||
    (event.shiftKey && event.key === "Insert") ||
    (event.altKey && !event.ctrlKey && event.key.startsWith("Arrow")) ||
    (command && /^[LNQRTVW\d\t]$/.test(String.fromCharCode(event.keyCode))) ||
    (command && /^[-+=]$/.test(event.key)) ||
    (command && event.shiftKey && /^[IJ]$/i.test(event.key))
  );
}

function types(event) {
  const shortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
  const composingKey = 229;
  return (
    event.isComposing ||
    event.keyCode === composingKey ||
    event.key === "Dead" ||
    ([...event.key].length === 1 && !shortcut)
  );
}

export class Keyboard {
  #field = document.getElementById("typing");
  #before = padding;
  #wanted = false;

  constructor(tell) {
    const route = (event) => {
      const typing = event.target === this.#field;
      if (event.target.closest?.("dialog, #cover") || isForTheBrowser(event) || (typing && types(event))) {
        event.stopImmediatePropagation();
      } else if (typing) {
        // The game's cursor may be about to move.
        if (event.key !== "Shift") this.#forget();
        event.preventDefault();
      }
    };
    for (const type of ["keydown", "keypress"]) addEventListener(type, route, true);
    // After that, so that it hears only what the game does.
    new CommandKey();

    this.#field.addEventListener("input", (event) => {
      const before = [...this.#before];
      const now = [...(this.#before = this.#field.value)];
      let same = 0;
      while (same < before.length && before[same] === now[same]) ++same;
      for (let gone = same; gone < before.length; ++gone) tell("Backspace");
      for (const letter of now.slice(same)) tell("Typed", letter);
      if (!event.isComposing && now.length < padding.length / 2) this.#forget();
    });
    // Some phones show their keyboard only in answer to a touch. A click may go to another field.
    for (const type of ["touchend", "mouseup"]) addEventListener(type, () => this.setTyping(this.#wanted));
  }

  setTyping(wanted) {
    this.#wanted = wanted;
    this.#field.blur();
    this.#forget();
    if (wanted) this.#field.focus({ preventScroll: true });
  }

  #forget() {
    this.#field.value = this.#before = padding;
  }
}
