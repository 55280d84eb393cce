// The page's side of engine/platform/page.hpp.
import { FieldInView } from "./field_in_view.js";
import { Keyboard } from "./keyboard.js";
import { askToKeepTheWork } from "./persistence.js";
import { readableByTheGame } from "./pictures.js";
import { recall, remember } from "./tab.js";

/** In the order of Page::Event::Kind. */
const kinds = "File Pasted Dropped Link Typed Backspace News Warning Problem LeftFullScreen TouchCancelled".split(" ");
const largestFile = 256 << 20;
const workingFolder = "/files";

export class Page {
  #game;
  #storage;
  #noteListening;
  #listening = new Promise((resolve) => (this.#noteListening = resolve));
  #keyboard = new Keyboard((kind, text) => this.tell(kind, text));
  #picker = document.getElementById("picker");
  #pasting = document.getElementById("pasting");
  #fieldInView;
  #easel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  #failed = false;

  constructor(game, storage) {
    this.#game = game;
    this.#storage = storage;
    game.FS.mkdir(workingFolder);
    game.FS.chdir(workingFolder);
    this.#fieldInView = new FieldInView(game.canvas);
    this.#listenForInput();
    this.#listenForPastes();
    this.#keepTheSoundOn();
    this.#listenForTheEnd();
    storage.firstWork.then(() => askToKeepTheWork((text) => this.tell("Warning", text))).catch(console.warn);
  }

  #listenForInput() {
    this.#picker.onchange = () => {
      this.#take(this.#picker.files[0], "File");
      this.#picker.value = "";
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const { files } = event.dataTransfer;
      if (files.length > 0) this.#take(files[0], "File");
      else this.tell("Dropped", event.dataTransfer.getData("text"));
    });
    addEventListener("hashchange", () => {
      const code = this.linkedCode();
      if (code) this.tell("Link", code);
    });
    addEventListener("fullscreenchange", () => document.fullscreenElement || this.tell("LeftFullScreen"));
    this.#game.canvas.addEventListener("touchcancel", () => this.tell("TouchCancelled"));
    this.#game.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  #listenForPastes() {
    addEventListener("paste", (event) => {
      if (event.target.matches?.("input:focus, textarea")) return;
      const { clipboardData } = event;
      event.preventDefault();
      this.#pasting.close();
      if (clipboardData.files.length > 0) this.#take(clipboardData.files[0], "Pasted");
      else this.tell("Pasted", clipboardData.getData("text") || clipboardData.getData("url"));
    });
    // A phone's keyboard may put in what was copied as if it were typed.
    const field = this.#pasting.querySelector("[contenteditable]");
    this.#pasting.querySelector("[value=open]").onclick = () => this.tell("Pasted", field.innerText);
    this.#pasting.onclose = () => field.replaceChildren();
  }

  /** iOS stops the sound for a call or a locked screen, and SDL starts it only the first time. */
  #keepTheSoundOn() {
    const resume = () => {
      const sound = this.#game.SDL2?.audioContext;
      if (sound && sound.state !== "running" && !document.hidden) sound.resume().catch(console.warn);
    };
    for (const type of ["visibilitychange", "touchend", "mousedown", "keydown"]) addEventListener(type, resume);
  }

  #listenForTheEnd() {
    const keepWork = () => this.#failed || this.#storage.inAHurry(this.#game._keepWork);
    addEventListener("visibilitychange", () => document.hidden && keepWork());
    addEventListener("beforeunload", (event) => {
      keepWork();
      if (this.#storage.holdsUnsavedWork) event.preventDefault();
    });
    // A page that comes back from the history has missed what other tabs stored.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    this.#game.canvas.addEventListener("webglcontextlost", () => {
      keepWork();
      this.fail("the browser has taken the graphics card away");
    });
  }

  async #take(file, kind) {
    if (!file) return;
    const name = file.name ?? "The clipboard";
    if (file.size > largestFile) return this.tell("Problem", `${name}: the file is past the limit of 256 MiB`);
    try {
      const bytes = new Uint8Array(await (await readableByTheGame(file)).arrayBuffer());
      if (kind === "File") this.#game.FS.writeFile(name, bytes, { canOwn: true });
      this.tell(kind, kind === "File" ? name : bytes);
    } catch (error) {
      this.tell("Problem", `cannot read ${name}: ${error.message}`);
    }
  }

  /** The game hears it before any other listener runs, SDL's among them, but never inside a frame. */
  tell(kind, bytes = "") {
    this.#listening.then(() => this.#game.hear(kinds.indexOf(kind), bytes));
  }

  beginTelling() {
    this.#noteListening();
  }

  lock(descriptor) {
    return this.#storage.lock(descriptor);
  }

  /** It is taken off the address, so that a reload goes on with the player's work. */
  linkedCode() {
    const code = location.hash.slice(1);
    if (!/^scree\d+(:|%3A)/i.test(code)) return "";
    history.replaceState(null, "", location.pathname + location.search);
    return code;
  }

  address() {
    return location.href.split(/[?#]/)[0];
  }

  recall() {
    return recall("work");
  }

  remember(word) {
    remember("work", word);
  }

  /** WebGL without one is slower than SDL's own software renderer. */
  hasGraphicsCard() {
    const context = document.createElement("canvas").getContext("webgl", { failIfMajorPerformanceCaveat: true });
    const details = context?.getExtension("WEBGL_debug_renderer_info");
    const name = details ? context.getParameter(details.UNMASKED_RENDERER_WEBGL) : "";
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return context !== null && !/swiftshader|llvmpipe/i.test(name);
  }

  isUsedByTouch() {
    return matchMedia("(pointer: coarse)").matches;
  }

  /** This comes a frame after the player's touch, by when WebKit ignores click(). */
  pickFile() {
    try {
      this.#picker.showPicker();
    } catch {
      this.tell("Problem", "The browser would not show its files. Press the button again.");
    }
  }

  async paste() {
    try {
      const [item] = await navigator.clipboard.read();
      const offered = (wanted) => item?.types.find((type) => type.startsWith(wanted));
      const type = offered("image/png") ?? offered("text/plain") ?? offered("image/") ?? offered("text/uri-list");
      await this.#take(type ? await item.getType(type) : new Blob(), "Pasted");
    } catch {
      this.#pasting.showModal();
    }
  }

  async copy(text, news) {
    try {
      await navigator.clipboard.writeText(text);
      if (news) this.tell("News", news);
    } catch {
      const dialog = document.getElementById("copying");
      dialog.querySelector("textarea").value = text;
      dialog.showModal();
      dialog.querySelector("textarea").select();
    }
  }

  async setFullScreen(fullScreen) {
    if (fullScreen === Boolean(document.fullscreenElement)) return;
    try {
      await (fullScreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      // As at the start, before the player has done anything.
      this.tell("LeftFullScreen");
    }
  }

  setTyping(typing) {
    this.#keyboard.setTyping(typing);
    if (!typing) this.#fieldInView.setBottom(0);
  }

  keepInView(bottom) {
    this.#fieldInView.setBottom(bottom);
  }

  download(path) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([this.#game.FS.readFile(path)]));
    link.download = path.split("/").at(-1);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  drawLetter(code, height) {
    const easel = this.#easel;
    const letter = String.fromCodePoint(code);
    // The game's own font has this size and baseline, in a line of that height.
    easel.font = `500 ${0.83 * height}px sans-serif`;
    const width = Math.min(Math.ceil(easel.measureText(letter).width), 2 * height);
    if (width === 0) return { width, coverage: "" };
    easel.clearRect(0, 0, width, height);
    easel.fillStyle = "white";
    easel.fillText(letter, 0, Math.round(0.8 * height));
    const { data } = easel.getImageData(0, 0, width, height);
    // The game draws a letter in one colour, so an emoji's own become shades of it.
    const shade = (at) => (data[at + 3] * (255 + data[at] + data[at + 1] + data[at + 2])) / (4 * 255);
    return { width, coverage: Uint8Array.from({ length: width * height }, (_, pixel) => shade(4 * pixel)) };
  }

  announce(text) {
    document.getElementById("notices").textContent = text;
  }

  reveal() {
    document.getElementById("cover").hidden = !this.#failed;
  }

  fail(cause) {
    if (this.#failed) return;
    this.#failed = true;
    showFailure(`Scree has stopped: ${cause}. Reload to go on from the last autosave.`);
  }
}
