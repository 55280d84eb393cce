// The game's data folder, kept in IndexedDB and shared between tabs.
//
// The game writes to a file system in memory, always by renaming a draft. Each rename and removal is
// passed on to the database and to the other tabs. A tab that was asleep may have missed some, so
// it reads the database again when it is shown.
import { Database } from "./database.js";
import { Locks } from "./locks.js";

const home = "/scree/";
const isKept = (path) => path.startsWith(home) && !path.includes("/.") && !path.startsWith(`${home}pictures/`);
const isAnAutosave = (path) => path.startsWith(`${home}autosaves/`);
const isWork = (path) => isAnAutosave(path) && !path.includes("/last viewed");
const isWorthKeeping = (path) => isWork(path) || /\/(progress\.toml$|stamps\/)/.test(path);

export class Storage {
  #files;
  #complain;
  #database = new Database();
  /** What could not be read must not be written over. */
  #wasRead = false;
  #locks;
  #others = new BroadcastChannel("scree files");
  #tab = Math.random().toString(36).slice(2, 8);
  #began = Date.now();
  /** By path, the time of each file that is kept. */
  #times = new Map();
  /** A list of paths for each write under way; and for each reading, a set of those changed since it began. */
  #writing = new Set();
  #reading = new Set();
  #hurried = false;
  /** The paths whose last change did not reach the database. */
  #failed = new Set();
  #lastComplaint = -Infinity;
  #noteWork;
  /** Settles once the player has made or won something that is stored. */
  firstWork = new Promise((resolve) => (this.#noteWork = resolve));

  constructor(files, complain) {
    this.#files = files;
    this.#complain = complain;
    this.#locks = new Locks(files);
  }

  get busy() {
    return this.#writing.size > 0;
  }

  /** Whether closing the page would lose work. */
  get holdsUnsavedWork() {
    return [...this.#failed].some(isWork);
  }

  /** For a page that may be closing, and so may hear no answer from the database. */
  inAHurry(write) {
    this.#hurried = true;
    write();
    this.#hurried = false;
  }

  lock(descriptor) {
    return this.#locks.take(descriptor);
  }

  async load() {
    this.#files.mkdirTree(home);
    this.#others.onmessage = ({ data }) => this.#hear(data);
    await this.#locks.ready;
    await this.#catchUp().then(
      () => (this.#wasRead = true),
      (error) => this.#report(error),
    );
    this.#watch();
    addEventListener("visibilitychange", () => document.hidden || this.#refresh());
  }

  #hear(record) {
    this.#apply(record);
    // The two tabs wrote at one moment, and the database knows which was last.
    if (this.#isBeingWritten(record.path)) this.#refresh();
  }

  #isBeingWritten(path) {
    return [...this.#writing].some((paths) => paths.includes(path));
  }

  #refresh() {
    if (!this.#wasRead) return;
    this.#write([]);
    this.#catchUp().catch(console.warn);
  }

  /** Makes the files what the database has, but for those of which this tab knows better. */
  async #catchUp() {
    const changed = new Set();
    this.#reading.add(changed);
    const all = await this.#database.readAll().finally(() => this.#reading.delete(changed));
    const stored = new Map(all.map((record) => [record.path, record]));
    for (const path of new Set([...stored.keys(), ...this.#times.keys()])) {
      if (changed.has(path) || this.#failed.has(path) || this.#isBeingWritten(path)) continue;
      const record = stored.get(path) ?? { path };
      if (record.time !== this.#times.get(path)) this.#apply(record);
    }
  }

  #noteChange({ path, bytes, time }) {
    if (bytes) this.#times.set(path, time);
    else this.#times.delete(path);
    for (const changed of this.#reading) changed.add(path);
  }

  #apply({ path, bytes, time }) {
    const files = this.#files;
    this.#noteChange({ path, bytes, time });
    if (bytes) {
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, bytes);
      files.utime(path, time, time);
    } else if (files.analyzePath(path).exists) {
      this.#unlink(path);
    }
  }

  #unlink = (path) => this.#files.unlink(path);

  #watch() {
    const files = this.#files;
    const { rename, unlink } = files;
    this.#unlink = unlink;
    files.rename = (from, to) => {
      rename(from, to);
      this.#store([to, from]);
    };
    files.unlink = (path) => {
      unlink(path);
      this.#store([path]);
    };
  }

  #recordOf(path) {
    const files = this.#files;
    if (!files.analyzePath(path).exists) return { path };
    return { path, bytes: files.readFile(path), time: files.stat(path).mtime.getTime(), tab: this.#tab };
  }

  #store(changed) {
    const kept = changed.filter(isKept);
    if (kept.length === 0) return;
    this.#write(kept);
    for (const record of kept.map((path) => this.#recordOf(path))) {
      this.#noteChange(record);
      this.#others.postMessage(record);
    }
  }

  #write(changed) {
    // With those that failed, so that an old autosave goes only if its new one is kept. But one that
    // is too large must not keep the player's progress out.
    const paths = [...new Set([...changed, ...this.#failed])];
    this.#transact(paths.filter(isAnAutosave));
    this.#transact(paths.filter((path) => !isAnAutosave(path)));
  }

  async #transact(paths) {
    if (paths.length === 0) return;
    this.#writing.add(paths);
    try {
      if (!this.#wasRead) throw new Error("the database was never read");
      let begun = false;
      const written = this.#database.write((store) => {
        for (const path of paths) this.#put(store, this.#recordOf(path));
        if (this.#hurried) store.transaction.commit();
        begun = true;
      });
      // A page that closes now would not wait for a new connection.
      if (!begun) for (const path of paths) this.#failed.add(path);
      await written;
      for (const path of paths) this.#failed.delete(path);
      if (paths.some((path) => isWorthKeeping(path) && this.#times.has(path))) this.#noteWork();
    } catch (error) {
      for (const path of paths) this.#failed.add(path);
      this.#report(error);
    }
    this.#writing.delete(paths);
  }

  #put(store, record) {
    if (!record.bytes) return store.delete(record.path);
    if (isWork(record.path) && !this.#hurried) {
      // Two tabs that start at one moment, or that have no locks, may take up the same work.
      store.get(record.path).onsuccess = ({ target: { result: old } }) => {
        if (old && old.tab !== this.#tab && old.time > this.#began)
          store.put({ ...old, path: old.path.replace(/(?=\.toml(\.gz)?$)/, ` ${old.tab}`) });
      };
    }
    return store.put(record);
  }

  #report(error) {
    const often = 60_000;
    if (performance.now() - this.#lastComplaint < often) return;
    this.#lastComplaint = performance.now();
    const cause = error?.name === "QuotaExceededError" ? "storage is full" : "storage is not available";
    this.#complain(`This browser's ${cause}, so your work is not being kept. Use Save to download it.`);
  }
}
