// flock() for the file system in memory. A lock ends when its file is closed, or with its tab.
//
// The game needs an answer at once, and the browser gives one only later. So each tab announces
// its locks as Web Locks, and keeps a recent list of the others'.
import { recall, remember } from "./tab.js";

const prefix = "scree ";

export class Locks {
  #files;
  /** By path: the stream that holds it, and how to let it go. */
  #own = new Map();
  #theirs = new Set();
  #tab = Math.random().toString(36).slice(2);
  /** The page before a reload may hold its locks for a moment yet. */
  #ignored = [this.#tab, recall("left")];

  constructor(files) {
    // Noted only on leaving, since a duplicate of this tab must heed its locks.
    remember("left", "");
    addEventListener("pagehide", () => remember("left", this.#tab));
    this.#files = files;
    const { close } = files;
    files.close = (stream) => {
      if (this.#own.get(stream.path)?.stream === stream) {
        this.#own.get(stream.path).release();
        this.#own.delete(stream.path);
      }
      close(stream);
    };
    this.ready = this.#look();
    setInterval(() => this.#look(), 500);
  }

  take(descriptor) {
    const stream = this.#files.getStream(descriptor);
    const { path } = stream;
    if (this.#own.has(path) || this.#theirs.has(path)) return false;
    const held = new Promise((release) => this.#own.set(path, { stream, release }));
    // Drafts are not shared.
    if (path.endsWith(".lock"))
      navigator.locks?.request(`${prefix}${this.#tab} ${path}`, () => held).catch(console.warn);
    return true;
  }

  /** A page that is neither on HTTPS nor on localhost has no Web Locks, and sees none. */
  async #look() {
    const all = await navigator.locks?.query().catch(() => undefined);
    const names = (all?.held ?? []).map((lock) => lock.name);
    const foreign = names.filter((name) => name.startsWith(prefix) && !this.#ignored.includes(name.split(" ")[1]));
    this.#theirs = new Set(foreign.map((name) => name.slice(name.indexOf("/"))));
  }
}
