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

/** Keeps the browser's address and history up to date with the state. */
class AddressBar {
  static interval = 400; // milliseconds; Safari allows 100 changes of the address in 30 seconds

  timer = 0;
  visits = 0; // counts the user's own moves through the history
  /** @type {Promise<unknown>} */ lastWrite = Promise.resolve();

  /**
   * @param {() => State} current
   * @param {number} mostText the length past which a link could not be opened
   * @param {() => void} onVisit is called when the user has gone to another address
   */
  constructor(current, mostText, onVisit) {
    this.current = current;
    this.mostText = mostText;
    addEventListener("hashchange", () => {
      this.visits++;
      this.cancel();
      onVisit();
    });
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  /** Does not put off a save that is due, so the address follows changes that never pause, as in Play. */
  saveSoon() {
    this.timer ||= setTimeout(() => this.save(), AddressBar.interval);
  }

  /**
   * Writes the state as it is now, after all earlier ones. With "pushState", Back leads to the one before.
   * @type {(method?: "replaceState" | "pushState") => Promise<void>}
   */
  save(method = "replaceState") {
    this.cancel();
    const { visits } = this;
    const state = this.current();
    if (state.text.length > this.mostText) return Promise.resolve();
    const write = Promise.all([writeAddress(state), this.lastWrite]).then(([address]) => {
      if (visits === this.visits) history[method](null, "", address);
    });
    this.lastWrite = Promise.allSettled([write]);
    return write;
  }
}
