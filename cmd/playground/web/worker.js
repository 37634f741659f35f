"use strict";
// The module runs here, so that no input can hold up the page.
importScripts("wasm_exec.js");

const started = (async () => {
  const go = new Go();
  const response = await fetch("vuelex.wasm");
  if (!response.ok) throw new Error(`vuelex.wasm: ${response.status} ${response.statusText}`);
  // Not instantiateStreaming, which fails on a server that does not know the file's type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  go.run(instance);
})();

/** Answers in two parts, so that the page draws one while the other is worked out. @param {MessageEvent<Query>} event */
onmessage = async ({ data: query }) => {
  try {
    await started;
    postMessage({ started: true });
    for (const part of ["panes", "steps"]) {
      const answer = vuelex(part, query);
      if (!answer) throw new Error("it has stopped");
      postMessage({ [part]: JSON.parse(answer) });
    }
  } catch (error) {
    postMessage({ failure: String(error.message) });
  }
};
