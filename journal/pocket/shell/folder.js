// The data folder. Python has it in memory, and its changes go to IndexedDB in one transaction.
//
// A file is stored as blocks under [path, index], so that a save writes only what it changed. No
// time is stored. In memory a stored file has the time 0, so any write to it shows.
//
// Only the tab that holds the lock runs this. But a phone freezes a hidden tab, which may wake with
// a write in hand after its lock was taken. So each write first checks who opened the folder last.

import { ROOT } from "./versions.js";

export const FOLDER = "/data";
const BLOCK = 32 * 1024;

/** Another tab has opened the journal since this one did. */
export class ReplacedError extends Error {}

const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

const blocksOf = (path, from = 0) => IDBKeyRange.bound([path, from], [path, Infinity]);

/** Settles when all that `work` did is on disk. Safari drops idle connections, so each has its own. */
async function transact(mode, work) {
  const opening = indexedDB.open(ROOT);
  opening.onupgradeneeded = () => ["blocks", "owner"].forEach((name) => opening.result.createObjectStore(name));
  const db = await result(opening);
  const transaction = db.transaction(["blocks", "owner"], mode, { durability: "strict" });
  db.close(); // once the transaction has ended
  const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  const working = work(transaction.objectStore("blocks"), transaction.objectStore("owner")).catch((error) => {
    transaction.abort();
    throw error;
  });
  await Promise.all([working, ended]);
}

export class StoredFolder {
  /** By path: each stored file's `inode` in memory and, once it has changed, its blocks' `digests`. */
  #stored = new Map();
  #token = crypto.randomUUID();
  #fs;

  constructor(fs) {
    this.#fs = fs;
    fs.mkdirTree(FOLDER);
  }

  /** Become the one tab that may write, and read every file. */
  async open() {
    // On a full phone this fails, and the token that is stored stays in use.
    const failure = await transact("readwrite", async (_, owner) => owner.put(this.#token, "tab")).catch(() => true);
    await transact("readonly", async (blocks, owner) => {
      if (failure) this.#token = await result(owner.get("tab"));
      await this.#read(blocks, new Set((await result(blocks.getAllKeys())).map(([path]) => path)));
    });
  }

  /** Store what has changed. If the browser refuses, take the changes back and give false. */
  async commit() {
    const { changed, removed } = this.#changes();
    if (!changed.length && !removed.length) return true;
    const files = await Promise.all(changed.map((path) => this.#split(path)));
    try {
      await transact("readwrite", async (blocks, owner) => {
        if ((await result(owner.get("tab"))) !== this.#token) throw new ReplacedError();
        for (const path of removed) blocks.delete(blocksOf(path));
        for (const { path, parts, digests } of files) {
          const before = this.#stored.get(path)?.digests ?? [];
          blocks.delete(blocksOf(path, parts.length));
          parts.forEach((part, index) => digests[index] === before[index] || blocks.put(part.slice(), [path, index]));
        }
      });
    } catch (error) {
      if (error instanceof ReplacedError) throw error;
      for (const path of changed) this.#fs.unlink(path);
      await transact("readonly", (blocks) => this.#read(blocks, [...changed, ...removed]));
      return false;
    }
    for (const path of removed) this.#stored.delete(path);
    for (const { path, digests } of files) this.#markStored(path, digests);
    return true;
  }

  #changes() {
    const found = new Map(this.#walk(FOLDER));
    const isChanged = ([path, { ino, mtime }]) => mtime.getTime() !== 0 || ino !== this.#stored.get(path)?.inode;
    return {
      changed: [...found].filter(isChanged).map(([path]) => path),
      removed: [...this.#stored.keys()].filter((path) => !found.has(path)),
    };
  }

  *#walk(folder) {
    for (const name of this.#fs.readdir(folder).filter((each) => each !== "." && each !== "..")) {
      const [path, stat] = [`${folder}/${name}`, this.#fs.stat(`${folder}/${name}`)];
      if (this.#fs.isDir(stat.mode)) yield* this.#walk(path);
      else yield [path, stat];
    }
  }

  /** An empty file has one empty block. */
  async #split(path) {
    const content = this.#fs.readFile(path);
    const parts = Array.from({ length: Math.ceil(content.length / BLOCK) || 1 }, (_, index) => content.subarray(index * BLOCK, (index + 1) * BLOCK));
    const digests = await Promise.all(parts.map(async (part) => new Uint32Array(await crypto.subtle.digest("SHA-256", part)).join()));
    return { path, parts, digests };
  }

  async #read(blocks, paths) {
    for (const path of paths) {
      const parts = await result(blocks.getAll(blocksOf(path)));
      if (!parts.length) continue;
      const content = new Uint8Array((parts.length - 1) * BLOCK + parts.at(-1).length);
      parts.forEach((part, index) => content.set(part, index * BLOCK));
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#fs.writeFile(path, content, { canOwn: true });
      this.#markStored(path);
    }
  }

  #markStored(path, digests) {
    this.#fs.utime(path, 0, 0);
    this.#stored.set(path, { inode: this.#fs.stat(path).ino, digests });
  }
}
