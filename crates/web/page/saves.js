// Keeps the game's folder of saves, which lies in memory, in the browser's IndexedDB.
// A game has one database, with one record for each file.
//
// A page that is closing cannot wait for IndexedDB. So it also puts the blocks that may be missing
// there into localStorage, which is written at once, and the next start moves them over.

const SAVES_FOLDER = "/saves";
/** A page of SQLite. */
const BLOCK_BYTES = 4096;

/** Waits for a request of IndexedDB. */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

class BrowserSaves {
  /** The time of each file's last change, as the database has it. */
  #stored = new Map();
  #lastMark = 0;
  /** The contents that the database may have for each file: the last that it confirmed, and any since. `null` is none. */
  #possible = new Map();

  /**
   * Fills the folder from the database.
   *
   * Two tabs must not play one save. So each opens the database with a higher version, for which
   * the browser waits until the tab before has had `onTakenOver` called, saved and closed.
   */
  static async open(FS, gameId, { onTakenOver, onFailure }) {
    const name = `tilewright/${gameId}`;
    const current = (await indexedDB.databases()).find((database) => database.name === name);
    const opening = indexedDB.open(name, (current?.version ?? 0) + 1);
    opening.onupgradeneeded = ({ oldVersion }) => {
      if (oldVersion > 0) return;
      opening.result.createObjectStore("files", { keyPath: "path" });
      localStorage.removeItem(name);
    };
    const database = await resultOf(opening);
    database.onversionchange = () => {
      onTakenOver();
      database.close();
    };
    const saves = Object.assign(new BrowserSaves(), { FS, database, onFailure });
    FS.mkdirTree(SAVES_FOLDER);
    for (const { path, bytes } of await resultOf(database.transaction("files").objectStore("files").getAll())) {
      saves.#write(path, bytes);
      saves.#markStored(path);
      saves.#possible.set(path, [bytes]);
    }
    JSON.parse(localStorage.getItem(name) ?? "[]").forEach((patch) => saves.#apply(patch));
    if (!(await saves.store())) throw new Error("its save could not be stored");
    localStorage.removeItem(name);
    return saves;
  }

  /**
   * Stores all that has changed, in one transaction, and resolves to whether that worked. Call it
   * between ticks, when no save is half written.
   */
  store() {
    const paths = new Set(this.#filesIn(""));
    const changed = [...paths].filter((path) => this.#stored.get(path) !== this.#changedAt(path));
    const removed = [...this.#stored.keys()].filter((path) => !paths.has(path));
    if (changed.length + removed.length === 0) return Promise.resolve(true);
    const transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    for (const path of [...changed, ...removed]) {
      const bytes = paths.has(path) ? this.FS.readFile(`${SAVES_FOLDER}/${path}`) : null;
      this.#possible.set(path, [...(this.#possible.get(path) ?? [null]), bytes]);
      if (bytes) {
        files.put({ path, bytes });
        this.#markStored(path);
      } else {
        files.delete(path);
        this.#stored.delete(path);
      }
    }
    return new Promise((resolve) => {
      transaction.oncomplete = () => {
        [...changed, ...removed].forEach((path) => this.#possible.get(path).shift());
        resolve(true);
      };
      transaction.onabort = () => {
        this.onFailure(transaction.error);
        resolve(false);
      };
    });
  }

  /** Call it as the page closes, after the last `store`. */
  keepUnconfirmed() {
    const unsure = [...this.#possible].filter(([, contents]) => contents.length > 1);
    const patches = unsure.map(([path, contents]) => {
      const [bytes, blocks] = [contents.at(-1), {}];
      for (let start = 0; start < (bytes?.length ?? 0); start += BLOCK_BYTES) {
        const block = bytes.subarray(start, start + BLOCK_BYTES);
        if (contents.some((old) => block.some((byte, at) => byte !== old?.[start + at]))) {
          blocks[start] = btoa(String.fromCharCode(...block));
        }
      }
      return { path, length: bytes?.length ?? null, blocks };
    });
    if (patches.length > 0) localStorage.setItem(this.database.name, JSON.stringify(patches));
  }

  #apply({ path, length, blocks }) {
    const old = this.#possible.get(path)?.[0];
    if (length === null) return old && this.FS.unlink(`${SAVES_FOLDER}/${path}`);
    const bytes = new Uint8Array(length);
    bytes.set(old?.subarray(0, length) ?? []);
    for (const [start, block] of Object.entries(blocks)) {
      bytes.set(Uint8Array.from(atob(block), (letter) => letter.charCodeAt(0)), Number(start));
    }
    this.#write(path, bytes);
  }

  #write(path, bytes) {
    const file = `${SAVES_FOLDER}/${path}`;
    this.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    this.FS.writeFile(file, bytes);
  }

  /** The clock is coarse, so a stored file is dated back. Any later write then gives it another time. */
  #markStored(path) {
    const time = 1000 * ++this.#lastMark;
    this.FS.utime(`${SAVES_FOLDER}/${path}`, time, time);
    this.#stored.set(path, time);
  }

  #changedAt(path) {
    return this.FS.stat(`${SAVES_FOLDER}/${path}`).mtime.getTime();
  }

  *#filesIn(folder) {
    for (const name of this.FS.readdir(`${SAVES_FOLDER}/${folder}`)) {
      if (name === "." || name === "..") continue;
      const isFolder = this.FS.isDir(this.FS.stat(`${SAVES_FOLDER}/${folder}${name}`).mode);
      yield* isFolder ? this.#filesIn(`${folder}${name}/`) : [folder + name];
    }
  }
}
