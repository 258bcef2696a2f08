// Runs a job of inside.py in the current folder: node node.mjs PYODIDE_FOLDER LIBRARY JOB
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, job] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
const small = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1" }; // no docstrings, asserts or columns
const env = { HOME: "/job", PYTHONHASHSEED: "0", SOURCE_DATE_EPOCH: "315532800", ...small };
try {
  const pyodide = await loadPyodide({ indexURL, stdLibURL, env });
  pyodide.mountNodeFS("/job", ".");
  pyodide.pyimport("inside")[job]();
} catch (error) {
  console.error(error.message); // left uncaught, it would come with a megabyte-long line of source
  process.exit(1);
}
