// The files of photos that wait to be sent. They are too large for localStorage.

/** As `PHOTO_SIDE` in core/limits.py. */
const SIDE = 2000;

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

/** Gives a photo's pixels without its place, time and camera, or only its name if this browser cannot read it. */
async function pixelsOf(file) {
  try {
    const image = await createImageBitmap(file);
    const scale = SIDE / Math.max(SIDE, image.width, image.height);
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    image.close();
    return new File([await new Promise((done) => canvas.toBlob(done, "image/jpeg"))], file.name);
  } catch {
    return file.name;
  }
}

/** This page sends the files as they are. What outlasts it is their pixels, so leaving before those are stored asks first. */
export async function keepFiles(name, files) {
  inMemory.set(name, files);
  const hold = (event) => inMemory.has(name) && event.preventDefault();
  addEventListener("beforeunload", hold);
  const bare = [];
  // What is no File has come from the journal, and is bare already.
  for (const file of files) if (inMemory.has(name)) bare.push(file instanceof File ? await pixelsOf(file) : file);
  await inStore((store) => (inMemory.has(name) ? store.put(bare, name) : store.delete(name)));
  removeEventListener("beforeunload", hold);
}

export const filesOf = async (name) => inMemory.get(name) ?? inStore((store) => store.get(name));

export function forgetFiles(name) {
  inMemory.delete(name);
  inStore((store) => store.delete(name));
}
