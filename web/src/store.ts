import { type Disk, writeFile } from "./lab";

const objectStore = "files";

function outcome<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("no reason given"));
  });
}

/**
 * Keeps a folder of the game's disk in the browser's database. It writes only what this tab has
 * changed, so that two tabs do not undo each other's work.
 */
export class Store {
  /** Each file's size and time, when it last agreed with the database. */
  private readonly known = new Map<string, string>();
  /** The player's own files, which are only here on a visit. */
  private readonly guests = new Set<string>();
  private database: IDBDatabase | undefined;
  private retryAt = 0;

  constructor(
    private readonly disk: Disk,
    private readonly folder: string,
    private readonly complain: (text: string) => void,
  ) {}

  async open(): Promise<void> {
    try {
      const request = indexedDB.open("strafelab");
      request.onupgradeneeded = () => request.result.createObjectStore(objectStore);
      this.database = await outcome(request);
    } catch {
      this.complain("This browser refuses storage, so nothing is kept after the page closes");
    }
    await this.fetch();
  }

  /** Reads what earlier visits and other tabs have saved, except over unsaved changes. */
  async fetch(): Promise<void> {
    if (!this.database) return;
    try {
      const files = this.database.transaction(objectStore).objectStore(objectStore);
      const [paths, contents] = await Promise.all([
        outcome(files.getAllKeys()) as Promise<string[]>,
        outcome(files.getAll()) as Promise<Uint8Array[]>,
      ]);
      const stamps = this.stamps();
      paths.forEach((path, index) => {
        const bytes = contents[index];
        if (bytes && !this.guests.has(path) && stamps.get(path) === this.known.get(path)) {
          writeFile(this.disk, path, bytes);
          this.known.set(path, this.stampOf(path));
        }
      });
    } catch {
      this.complain("What this browser has stored cannot be read");
    }
  }

  /** The writing is under way when this returns, so the page may then be closed. */
  save(): void {
    if (!this.database || performance.now() < this.retryAt) return;
    const stamps = this.stamps();
    const changed = [...new Set([...stamps.keys(), ...this.known.keys()])].filter(
      (path) => stamps.get(path) !== this.known.get(path),
    );
    // Each has its own transaction, so that a long recording that does not fit costs no setting.
    for (const path of changed) this.write(this.database, path, stamps.get(path));
  }

  /** Puts a file of the player's on the disk, never over a saved one. Returns its path. */
  admit(wanted: string, bytes: Uint8Array): string {
    let path = wanted;
    for (let n = 2; this.disk.analyzePath(path).exists && !this.guests.has(path); ++n) {
      path = wanted.replace(/(\.[^./]*)?$/, `-${String(n)}$&`);
    }
    writeFile(this.disk, path, bytes);
    this.guests.add(path);
    return path;
  }

  private write(database: IDBDatabase, path: string, stamp: string | undefined): void {
    const failed = (): void => {
      this.known.set(path, "unsaved");
      this.retryAt = performance.now() + 5000;
      const name = path.slice(path.lastIndexOf("/") + 1);
      this.complain(`The browser's storage is full or refused, so ${name} is not kept`);
    };
    try {
      const transaction = database.transaction(objectStore, "readwrite");
      transaction.onabort = failed;
      if (stamp === undefined) {
        transaction.objectStore(objectStore).delete(path);
        this.known.delete(path);
      } else {
        transaction.objectStore(objectStore).put(this.disk.readFile(path), path);
        this.known.set(path, stamp);
      }
      transaction.commit();
    } catch {
      failed();
    }
  }

  private stampOf(path: string): string {
    const { size, mtime } = this.disk.stat(path);
    return [size, mtime.getTime()].join();
  }

  private stamps(folder = this.folder, found = new Map<string, string>()): Map<string, string> {
    for (const name of this.disk.readdir(folder)) {
      const path = `${folder}/${name}`;
      if (name === "." || name === ".." || this.guests.has(path)) continue;
      if (this.disk.isDir(this.disk.stat(path).mode)) this.stamps(path, found);
      else found.set(path, this.stampOf(path));
    }
    return found;
  }
}
