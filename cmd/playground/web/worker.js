"use strict";
// The module runs here, so that no input can hold up the page.
importScripts("wasm_exec.js");

/** @type {Promise<void>} */
let started;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new Go();
  go.run(await WebAssembly.instantiate(module, go.importObject));
}

/** The worker's name says which part it answers, "panes" or "steps". @param {MessageEvent<{module: WebAssembly.Module, query: Query}>} event */
onmessage = async ({ data: { module, query } }) => {
  try {
    await (started ??= start(module));
    const answer = vuelex(self.name, query);
    if (!answer) throw new Error("it has stopped");
    postMessage({ answer: JSON.parse(answer) });
  } catch (error) {
    postMessage({ failure: String(error.message) });
  }
};
