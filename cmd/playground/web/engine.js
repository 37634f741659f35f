"use strict";

/**
 * The answers are panes.Panes and panes.Steps, whose comments say what they hold.
 * @typedef {{text: string, vue2: boolean, bare: boolean, production: boolean, server: boolean, recover: boolean}} Query
 * @typedef {Span & {kind: string, text: string, note: string}} Item
 * @typedef {{text: string, note: string, colours: string, links: string}} Output
 * @typedef {{colours: string, tokens: string, tree: string, words: string[], diagnostics: Item[] | null,
 *   errors: number, warnings: number, interface: Item[] | null, code: Output, styles: Output}} Panes
 * @typedef {{chart: Chart | null, recording: Recording}} Steps
 * @typedef {{panes(answer: Panes): void, steps(chart: Chart, recording: Recording): void, failure(reason: string): void}} Listener
 */

/** Asks the worker one query at a time, and passes on only the answers to the latest. */
class Engine {
  static patience = 30; // seconds for one query, once the module has loaded

  /** @type {Worker | null} */ worker = null;
  /** @type {Query | null} */ running = null;
  /** @type {Query | null} */ waiting = null;
  /** @type {Map<boolean, Chart>} by whether it is Vue 2's */ charts = new Map();
  watchdog = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @param {Query} query */
  ask(query) {
    this.waiting = query;
    if (!this.running) this.next();
  }

  next() {
    clearTimeout(this.watchdog);
    [this.running, this.waiting] = [this.waiting, null];
    if (!this.running) return;
    if (!this.worker) {
      this.worker = new Worker("worker.js");
      this.worker.onmessage = ({ data }) => this.receive(data);
      this.worker.onerror = (event) => this.fail(event.message ?? "its script did not load");
    }
    this.worker.postMessage(this.running);
  }

  /** @param {{started?: true, panes?: Panes, steps?: Steps, failure?: string}} message */
  receive({ started, panes, steps, failure }) {
    const { vue2 } = this.running;
    const latest = !this.waiting;
    if (started) this.watchdog = setTimeout(() => this.fail(`it took more than ${Engine.patience} seconds`), 1000 * Engine.patience);
    if (failure !== undefined) this.fail(failure);
    if (panes && latest) this.listener.panes(panes);
    if (!steps) return;
    if (steps.chart) this.charts.set(vue2, steps.chart);
    this.next();
    if (latest) this.listener.steps(this.charts.get(vue2), steps.recording);
  }

  /** Drops the worker. The next query starts another. @param {string} reason */
  fail(reason) {
    this.worker?.terminate();
    this.worker = null;
    this.listener.failure(reason);
    this.next();
  }
}
