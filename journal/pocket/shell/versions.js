// Downloading the edition's files, and changing from one version to the next.
//
// Each version has a cache of its own. Its list, files.json, goes in last and marks it as whole.
// The service worker serves the oldest whole one, so deleting that is what changes the version.

export const ROOT = new URL(".", import.meta.url).href;
const LIST = "files.json";

const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(`${ROOT} `));

/** The names of the caches that are whole, the oldest first. */
export async function wholeVersions() {
  const names = await cacheNames();
  const lists = await Promise.all(names.map((cacheName) => caches.match(LIST, { cacheName })));
  return names.filter((_, index) => lists[index]);
}

/** Download the published version unless it is here, calling `progress` with the share that has come. */
export async function download(progress = () => {}) {
  // No cache holds an address with a query, so these requests reach the host.
  const list = await fetch(`${LIST}?${Date.now()}`, { cache: "no-store" });
  const { version, files } = await list.clone().json();
  const [inUse] = await wholeVersions();
  const name = `${ROOT} ${version}`;
  await keepOnly(inUse, name);
  if (await caches.match(LIST, { cacheName: name })) return;

  const cache = await caches.open(name);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (bytes) => progress((done += bytes) / total);
  const copies = files.map(async (file) => {
    const here = await intact(await caches.match(file.path), file);
    if (here) count(file.size);
    const copy = here ?? (await intact(await fetch(`${file.path}?${version}`, { cache: "no-store" }), file, count));
    if (!copy) throw new Error(`${file.path} did not arrive whole.`);
    await cache.put(file.path, copy);
  });
  await Promise.all(copies);
  await cache.put(LIST, list);
}

/** Give a copy of a response, if it is the file that the list names. */
async function intact(response, { sha256, type }, count = () => {}) {
  if (!response?.ok) return undefined;
  const [reader, parts] = [response.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    parts.push(read.value);
    count(read.value.length);
  }
  const content = await new Blob(parts).arrayBuffer();
  const digest = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
  return digest === sha256 ? new Response(content, { headers: { "Content-Type": type } }) : undefined;
}

export async function keepOnly(...names) {
  for (const name of await cacheNames()) if (!names.includes(name)) await caches.delete(name);
}
