// `node precompile.js CODE STDLIB` runs precompile.py under Pyodide, whose bytecode is its own.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [code, stdlib] = process.argv.slice(2);
const pyodide = await loadPyodide();
// Where the worker has it: compiled templates are found by their paths.
pyodide.mountNodeFS("/pocket", code);
pyodide.mountNodeFS("/stdlib", stdlib);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
