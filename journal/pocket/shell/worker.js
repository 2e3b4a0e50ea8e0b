// Runs the app under Pyodide, one request at a time. No answer leaves before its changes are stored.

import { draw } from "./canvas.js";
import { FOLDER, ReplacedError, StoredFolder } from "./folder.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { ROOT } from "./versions.js";

const CODE = "/pocket";
const CHORES_MS = { first: 60_000, then: 600_000 };

let pyodide, pocket, folder;

/** The code is a line of JSON with each file's path and size, and then their contents. */
async function fetchCode() {
  const { body } = await fetch("code.bin");
  const packed = new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = packed.indexOf(10) + 1;
  return JSON.parse(new TextDecoder().decode(packed.subarray(0, end))).map(([path, size]) => [`${CODE}/${path}`, packed.subarray(end, (end += size))]);
}

async function start() {
  postMessage({ progress: 0.1 });
  const code = fetchCode();
  pyodide = await loadPyodide();
  for (const [path, content] of await code) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
  folder = new StoredFolder(pyodide.FS);
  await folder.open();
  postMessage({ progress: 0.4 });
  pyodide.pyimport("sys").path.append(CODE);
  pocket = pyodide.pyimport("journal.pocket.start").start(FOLDER, `${ROOT}app`);
  await folder.commit(); // On a full phone it fails, and the journal can still be read and backed up.
  postMessage({ progress: 1 });
}

function call(method, ...values) {
  const given = values.map((value) => pyodide.toPy(value));
  const returned = pocket[method](...given);
  const plain = returned?.toJs({ dict_converter: Object.fromEntries });
  for (const proxy of [...given, returned]) proxy?.destroy();
  return plain;
}

async function answer(request) {
  request.headers["accept-language"] ??= navigator.languages.join();
  const drawn = {};
  let response = call("answer", request, drawn);
  while (response.wanted) {
    for (const [key, job] of Object.entries(response.wanted)) drawn[key] = await draw(job);
    response = call("answer", request, drawn);
  }
  return (await folder.commit()) ? response : call("refuse", request);
}

function doChores() {
  call("do_chores");
  setTimeout(inTurn, CHORES_MS.then, doChores);
  return folder.commit();
}

let turn = Promise.resolve();

/** After a failure nothing more runs, since what is in memory may not be what is stored. */
function inTurn(work) {
  turn = turn.then(work);
  turn.catch((error) => postMessage({ isReplaced: error instanceof ReplacedError, message: String(error).trim().split("\n").at(-1) }));
}

onmessage = ({ data, ports: [reply] }) => inTurn(async () => reply.postMessage(await answer(data)));
inTurn(start);
setTimeout(inTurn, CHORES_MS.first, doChores);
