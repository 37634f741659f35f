"use strict";
// The state lives after the "#" of the address, a part that a browser sends to no server.

/** @typedef {Query & {pane: string, step?: number, at?: number}} State The stepper is at a step, or else at an offset. */

/** @type {Exclude<keyof Query, "text">[]} */
const switches = ["vue2", "bare", "production", "server", "recover"];

/** @type {(state: State) => Promise<string>} */
async function writeAddress(state) {
  const packed = new Blob([state.text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const on = switches.filter((name) => state[name]).map((name) => [name, "1"]);
  return "#" + new URLSearchParams([...on, ["pane", state.pane], ["step", String(state.step)], ["text", text]]);
}

/**
 * Returns null if the address holds no input, and throws if that is damaged or longer than the most characters.
 * @type {(hash: string, most: number) => Promise<State | null>}
 */
async function readAddress(hash, most) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("text")) return null;
  const bytes = Uint8Array.from(atob(fields.get("text").replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const decoder = new TextDecoderStream("utf-8", { ignoreBOM: true });
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(decoder).getReader();
  let text = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    text += chunk.value;
    if (text.length > most) throw new RangeError("the input is too long");
  }
  const options = Object.fromEntries(switches.map((name) => [name, fields.get(name) === "1"]));
  return { ...options, text, pane: fields.get("pane"), step: Math.trunc(Number(fields.get("step"))) || 0 };
}
