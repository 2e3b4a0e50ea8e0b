// The files of photos that wait to be sent. They are too large for localStorage.

/** Enough for this page, if the browser stores none. */
const inMemory = new Map();

const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

async function inStore(use) {
  try {
    const opening = indexedDB.open("journal");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    return await result(use((await result(opening)).transaction("files", "readwrite").objectStore("files")));
  } catch {
    return undefined;
  }
}

export function keepFiles(name, files) {
  inMemory.set(name, files);
  inStore((store) => store.put(files, name));
}

export const filesOf = async (name) => inMemory.get(name) ?? inStore((store) => store.get(name));

export function forgetFiles(name) {
  inMemory.delete(name);
  inStore((store) => store.delete(name));
}
