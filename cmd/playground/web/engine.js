"use strict";

/**
 * The answers are panes.Panes and panes.Steps, whose comments say what they hold.
 * @typedef {{text: string, vue2: boolean, bare: boolean, production: boolean, server: boolean, recover: boolean}} Query
 * @typedef {Span & {kind: string, text: string, note: string}} Item Its span is -1 to -1 if it has no place.
 * @typedef {{text: string, note: string, colours: string, links: string}} Output
 * @typedef {{colours: string, tokens: string, tree: string, words: string[], diagnostics: Item[] | null,
 *   errors: number, warnings: number, unchecked: number, interface: Item[] | null, notes: Record<"tokens" | "tree" | "interface", string>,
 *   code: Output, styles: Output}} Panes
 * @typedef {{chart: Chart | null, recording: Recording}} Steps
 */

/** @returns {Promise<WebAssembly.Module>} */
async function loadModule() {
  const response = await fetch("vuelex.wasm");
  if (!response.ok) throw new Error(`vuelex.wasm: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer()); // compileStreaming fails on a server that does not know the file's type
}

/**
 * Asks a worker one query at a time. Of those that come meanwhile, only the last is asked.
 * @template Answer
 */
class Engine {
  static patience = 30; // seconds for one query, once the module has loaded

  /** @type {Worker | null} */ worker = null;
  /** @type {Query | null} */ running = null;
  /** @type {Query | null} */ waiting = null;
  watchdog = 0;

  /**
   * @param {"panes" | "steps"} part
   * @param {Promise<WebAssembly.Module>} module
   * @param {(answer: Answer, query: Query) => void} onAnswer which finds `running` set if a later query has come
   * @param {(reason: string) => void} onFailure
   */
  constructor(part, module, onAnswer, onFailure) {
    this.part = part;
    this.module = module;
    this.onAnswer = onAnswer;
    this.onFailure = onFailure;
  }

  /** @param {Query} query */
  ask(query) {
    this.waiting = query;
    if (!this.running) this.next();
  }

  next() {
    clearTimeout(this.watchdog);
    [this.running, this.waiting] = [this.waiting, null];
    if (this.running) this.module.then((module) => this.send(module)).catch((error) => this.fail(error.message));
  }

  /** @param {WebAssembly.Module} module */
  send(module) {
    const isNew = !this.worker;
    if (isNew) {
      this.worker = new Worker("worker.js", { name: this.part });
      this.worker.onmessage = ({ data }) => (data.answer ? this.receive(data.answer) : this.fail(data.failure));
      this.worker.onerror = (event) => this.fail(event.message ?? "its script did not load");
    }
    this.worker.postMessage({ module: isNew ? module : null, query: this.running });
    this.watchdog = setTimeout(() => this.fail(`it took more than ${Engine.patience} seconds`), 1000 * Engine.patience);
  }

  /** @param {Answer} answer */
  receive(answer) {
    const query = this.running;
    this.next();
    this.onAnswer(answer, query);
  }

  /** Drops the worker. The next query starts another. @param {string} reason */
  fail(reason) {
    this.worker?.terminate();
    this.worker = null;
    this.next();
    this.onFailure(reason);
  }
}
