// The IndexedDB database of files, whose connection WebKit may close while the page is out of sight.

function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Database {
  #connection;
  #opening;

  /** Every record, as it is once the writes that came before are over. */
  readAll() {
    return this.#persistently(() => outcomeOf(this.#connection.transaction("files").objectStore("files").getAll()));
  }

  /** `change` is given the store: at once if the connection is sound, and again if it was not. */
  write(change) {
    return this.#persistently(() => {
      const transaction = this.#connection.transaction("files", "readwrite");
      change(transaction.objectStore("files"));
      return new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    });
  }

  async #persistently(attempt) {
    const used = this.#connection;
    try {
      if (used) return await attempt();
    } catch (error) {
      if (error?.name === "QuotaExceededError") throw error;
    }
    if (this.#connection === used) await (this.#opening ??= this.#open().finally(() => (this.#opening = null)));
    return attempt();
  }

  async #open() {
    this.#connection?.close();
    const opening = indexedDB.open("scree", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    this.#connection = await outcomeOf(opening);
  }
}
