// The game's data folder, kept in IndexedDB and shared between tabs.
//
// The game writes to a file system in memory, always by renaming a draft. Each rename and removal is
// passed on to the database and to the other tabs.
import { Locks } from "./locks.js";

const home = "/scree/";
const isKept = (path) => path.startsWith(home) && !path.includes("/.") && !path.startsWith(`${home}pictures/`);
const isAnAutosave = (path) => path.startsWith(`${home}autosaves/`);
const isWork = (path) => isAnAutosave(path) && !path.includes("/last viewed.");

function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Storage {
  #files;
  #complain;
  #database;
  #locks;
  #others = new BroadcastChannel("scree files");
  #tab = Math.random().toString(36).slice(2, 8);
  #began = Date.now();
  #underWay = 0;
  #hurried = false;
  /** The paths whose last change did not reach the database. */
  #failed = new Set();
  #lastComplaint = -Infinity;

  constructor(files, complain) {
    this.#files = files;
    this.#complain = complain;
    this.#locks = new Locks(files);
  }

  get busy() {
    return this.#underWay > 0;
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
    this.#others.onmessage = ({ data }) => this.#apply(data);
    await this.#locks.ready;
    try {
      const opening = indexedDB.open("scree", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
      this.#database = await outcomeOf(opening);
      const all = this.#database.transaction("files").objectStore("files").getAll();
      for (const record of await outcomeOf(all)) this.#apply(record);
    } catch (error) {
      // What could not be read must not be written over.
      this.#database = undefined;
      this.#report(error);
    }
    this.#watch();
  }

  #apply({ path, bytes, time }) {
    const files = this.#files;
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
    for (const path of kept) this.#others.postMessage(this.#recordOf(path));
    // With those that failed, so that an old autosave goes only if its new one is kept. But one that
    // is too large must not keep the player's progress out.
    const paths = [...new Set([...kept, ...this.#failed])];
    this.#transact(paths.filter(isAnAutosave));
    this.#transact(paths.filter((path) => !isAnAutosave(path)));
  }

  #transact(paths) {
    if (paths.length === 0) return;
    const fail = (error) => {
      for (const path of paths) this.#failed.add(path);
      this.#report(error);
    };
    try {
      const transaction = this.#database.transaction("files", "readwrite");
      for (const path of paths) this.#put(transaction.objectStore("files"), this.#recordOf(path));
      transaction.oncomplete = () => {
        --this.#underWay;
        for (const path of paths) this.#failed.delete(path);
      };
      transaction.onabort = () => {
        --this.#underWay;
        fail(transaction.error);
      };
      ++this.#underWay;
      if (this.#hurried) transaction.commit();
    } catch (error) {
      fail(error);
    }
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
