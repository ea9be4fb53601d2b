// Keeps the game's folder of saves, which lies in memory, in the browser's IndexedDB.
// A game has one database, with one record for each file.

const SAVES_FOLDER = "/saves";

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
    opening.onupgradeneeded = ({ oldVersion }) => oldVersion || opening.result.createObjectStore("files", { keyPath: "path" });
    const database = await resultOf(opening);
    database.onversionchange = () => {
      onTakenOver();
      database.close();
    };
    const saves = Object.assign(new BrowserSaves(), { FS, database, onFailure });
    FS.mkdirTree(SAVES_FOLDER);
    for (const { path, bytes } of await resultOf(database.transaction("files").objectStore("files").getAll())) {
      const file = `${SAVES_FOLDER}/${path}`;
      FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
      FS.writeFile(file, bytes);
      saves.#markStored(path);
    }
    return saves;
  }

  /** Stores all that has changed, in one transaction. Call it between ticks, when no save is half written. */
  store() {
    const paths = new Set(this.#filesIn(""));
    const changed = [...paths].filter((path) => this.#stored.get(path) !== this.#changedAt(path));
    const removed = [...this.#stored.keys()].filter((path) => !paths.has(path));
    if (changed.length + removed.length === 0) return;
    const transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
    transaction.onabort = () => this.onFailure(transaction.error);
    const files = transaction.objectStore("files");
    for (const path of removed) {
      files.delete(path);
      this.#stored.delete(path);
    }
    for (const path of changed) {
      files.put({ path, bytes: this.FS.readFile(`${SAVES_FOLDER}/${path}`) });
      this.#markStored(path);
    }
    // Without this, a page that is closing would never commit.
    transaction.commit();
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
