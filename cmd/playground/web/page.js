"use strict";

/** Joins the editor, the switches, the panes, the stepper and the address. */
class Playground {
  /** @type {{examples: (State & {title: string})[], mostText: number}} */
  data = JSON.parse(find("#data").textContent);
  source = new SourceView(find("#source"));
  stepper = new Stepper(find("#stepper"), this.source);
  panes = {
    tokens: new ListPane(find("#tokens"), this.source),
    tree: new ListPane(find("#tree"), this.source),
    diagnostics: new ListPane(find("#diagnostics"), this.source, true),
    interface: new ListPane(find("#interface"), this.source),
    code: new OutputPane(find("#code"), this.source),
    styles: new OutputPane(find("#styles"), this.source),
  };

  // The panes and the steps are worked out side by side.
  module = loadModule();
  analyzer = new Engine("panes", this.module, (answer) => this.showPanes(answer), (reason) => this.showFailure(reason));
  recorder = new Engine("steps", this.module, (answer, query) => this.showSteps(answer, query), (reason) => this.showFailure(reason));
  /** @type {Map<boolean, Chart>} by whether it is Vue 2's */ charts = new Map();

  /** @type {keyof Playground["panes"]} */ pane = "tree";
  /** @type {{step?: number, at?: number}} where the stepper is to be in the next scan */ wanted = {};
  /** @type {number} the offset that the panes follow, or -1 */ followed = -1;
  /** @type {State | null} what the last example took the place of */ replaced = null;
  address = new AddressBar(() => this.state, this.data.mostText, () => this.open());

  constructor() {
    const { source, stepper } = this;
    source.onEdit = (moved) => {
      if (this.wanted.step === undefined) this.wanted = { at: moved(this.wanted.at ?? stepper.step.pointer) };
      this.changed();
    };
    source.onCursor = (offset) => this.follow(offset);
    source.area.addEventListener("beforeinput", (event) => this.refuseTooMuch(event));
    source.area.addEventListener("input", (event) => event.inputType === "historyUndo" && this.undone());
    stepper.onMove = () => {
      this.follow(stepper.step.pointer - 1, stepper.step.pointer);
      this.address.saveSoon();
    };
    find("#options").onchange = () => source.onEdit((offset) => offset);
    find("#share").onclick = () => this.share();

    const menu = find("#examples");
    menu.append(...this.data.examples.map((example, i) => new Option(example.title, String(i))));
    menu.onchange = () => this.chooseExample(menu.value);

    const names = Object.keys(this.panes);
    for (const name of names) find(`#${name}-tab`).onclick = () => this.switchTo(name);
    find("#tabs").onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const now = names.indexOf(this.pane);
      const next = { ArrowLeft: now - 1, ArrowRight: (now + 1) % names.length, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      this.switchTo(names.at(next));
      find(`#${this.pane}-tab`).focus();
    };
  }

  /** Loads what the address holds, or else the first example. */
  async open() {
    const linked = await readAddress(location.hash, this.data.mostText).catch(() => undefined);
    const state = linked ?? this.data.examples[0];
    this.source.show(state.text);
    this.load(state, linked ? "" : "0");
    if (linked === undefined) this.notify("The input in this link is cut off, damaged or too long, so an example is shown.");
  }

  /** Shows an example, so that Undo and Back each bring back what was there. @param {string} index */
  chooseExample(index) {
    const example = this.data.examples[index];
    this.replaced = this.state;
    this.address.save();
    this.source.replace(example.text);
    this.load(example, index);
    this.address.save("pushState");
  }

  /** Gives a text that Undo has brought back the switches that it had. */
  undone() {
    if (this.source.text === this.replaced?.text) this.load(this.replaced, "");
  }

  /** Takes all of a state but its text. @type {(state: State, example: string) => void} */
  load(state, example) {
    const fields = find("#options").elements;
    for (const name of switches) fields[name].value = name === "recover" || state[name] ? "1" : "0";
    fields.recover.checked = state.recover;
    this.source.area.scrollTo(0, 0);
    this.wanted = { step: state.step, at: state.at };
    this.followed = -1;
    this.switchTo(Object.hasOwn(this.panes, state.pane) ? state.pane : "tree");
    this.changed();
    find("#examples").value = example;
  }

  /** @returns {State} */
  get state() {
    return { ...this.query, pane: this.pane, step: this.wanted.step ?? this.stepper.index };
  }

  /** @returns {Query} */
  get query() {
    const fields = find("#options").elements;
    const on = switches.map((name) => [name, fields[name].checked ?? fields[name].value === "1"]);
    return { ...Object.fromEntries(on), text: this.source.text };
  }

  changed() {
    const query = this.query;
    this.analyzer.ask(query);
    this.recorder.ask(query);
    this.stepper.pause();
    for (const fieldset of document.querySelectorAll("fieldset.vue3")) fieldset.disabled = query.vue2;
    find("#vue3-only").hidden = !query.vue2;
    find("#examples").value = "";
    this.showWhetherBusy();
    this.notify("");
    this.address.saveSoon();
  }

  showWhetherBusy() {
    document.body.ariaBusy = String(Boolean(this.analyzer.running || this.recorder.running));
  }

  /** @param {InputEvent} event */
  refuseTooMuch(event) {
    const { textLength, selectionStart, selectionEnd } = this.source.area;
    const added = (event.data ?? event.dataTransfer?.getData("text") ?? "").length;
    if (!added || textLength - (selectionEnd - selectionStart) + added <= this.data.mostText) return;
    event.preventDefault();
    this.notify(`That was not put in: the playground takes ${this.data.mostText.toLocaleString("en")} characters. The vuelex command takes more.`);
  }

  /** @param {string} text */
  notify(text) {
    find("#notice").textContent = text;
  }

  /** @param {keyof Playground["panes"]} name */
  switchTo(name) {
    this.pane = name;
    for (const other of Object.keys(this.panes)) {
      find("#" + other).hidden = other !== name;
      Object.assign(find(`#${other}-tab`), { ariaSelected: other === name, tabIndex: other === name ? 0 : -1 });
    }
    bringIntoView(find("#tabs"), find(`#${name}-tab`));
    this.panes[name].paint();
    this.panes[name].follow(this.followed);
    this.address.saveSoon();
  }

  /** @param {Panes} answer */
  showPanes(answer) {
    if (this.analyzer.running) return;
    const { source, panes } = this;
    const { text } = source;
    const diagnostics = answer.diagnostics ?? [];
    const declared = answer.interface ?? [];
    const tokens = new Table(answer.tokens, ["kind", "start", "end"]);
    const tree = new Table(answer.tree, ["depth", "kind", "colour", "start", "end", "nameStart", "nameEnd"]);
    document.body.classList.remove("loading");

    source.colour(new Table(answer.colours, ["colour", "start", "end"]));
    for (const kind of ["error", "warning"]) source.mark(kind, diagnostics.filter((item) => item.kind === kind));
    panes.tokens.show(tokens.length, (i) => tokens.at(i), (i) => {
      const token = tokens.at(i);
      return { ...token, kind: answer.words[token.kind], text: excerpt(text, token, 120), note: "" };
    }, answer.notes.tokens);
    panes.tree.show(tree.length, (i) => tree.at(i), (i) => {
      const node = tree.at(i);
      return { ...node, kind: answer.words[node.kind], text: excerpt(text, { start: node.nameStart, end: node.nameEnd }, 120), note: "" };
    }, answer.notes.tree);
    panes.diagnostics.show(diagnostics.length, (i) => diagnostics[i], (i) => diagnostics[i], "No errors and no warnings.");
    panes.interface.show(declared.length, (i) => declared[i], (i) => declared[i], answer.notes.interface);
    panes.code.show(answer.code);
    panes.styles.show(answer.styles);

    const counted = (/** @type {number} */ n, /** @type {string} */ word) => (n ? [`${n} ${word}${n > 1 ? "s" : ""}`] : []);
    const className = answer.errors ? "errors" : answer.warnings ? "warnings" : "clean";
    const found = [...counted(answer.errors, "error"), ...counted(answer.warnings, "warning")].join(", ") || "No errors";
    const textContent = [found, ...counted(answer.unchecked, "block").map((blocks) => blocks + " not checked")].join("; ");
    Object.assign(find("#status"), { className, textContent });
    Object.assign(find("#badge"), { className, textContent: answer.errors + answer.warnings || "" });
    this.follow(document.activeElement === source.area ? source.cursor : this.followed);
    this.showWhetherBusy();
  }

  /** @type {(answer: Steps, query: Query) => void} */
  showSteps({ chart, recording }, { vue2 }) {
    if (chart) this.charts.set(vue2, chart);
    if (this.recorder.running) return;
    const { stepper, wanted } = this;
    stepper.load(this.charts.get(vue2), recording, this.source.text, () => wanted.step ?? stepper.stepAt(wanted.at));
    if (this.followed < 0) this.source.reveal("pointer");
    this.wanted = {};
    this.address.saveSoon();
    this.showWhetherBusy();
  }

  /** @param {string} reason */
  showFailure(reason) {
    const loading = document.body.classList.contains("loading");
    this.notify(loading ? `vuelex could not start: ${reason}.` : `vuelex failed on this input: ${reason}. The results are those of an earlier one. Please report the link.`);
    Object.assign(find("#status"), { className: "errors", textContent: "Not checked" });
    find("#progress").hidden = true;
    this.showWhetherBusy();
  }

  /**
   * Selects what stands at an offset of the source, and dims what the machine has not read yet.
   * @type {(offset: number, readUpTo?: number) => void}
   */
  follow(offset, readUpTo = Infinity) {
    const { tokens, tree } = this.panes;
    this.followed = offset;
    tokens.readUpTo = tree.readUpTo = readUpTo;
    this.panes[this.pane].follow(offset);

    const index = innermost(tree.count, tree.spanAt, offset);
    const path = [];
    for (let i = index, depth = Infinity; i >= 0 && depth > 0; i--) {
      if (tree.spanAt(i).depth >= depth) continue;
      const row = tree.rowAt(i);
      depth = row.depth;
      path.unshift(row.colour === 1 ? row.text : row.kind);
    }
    find("#path").textContent = path.slice(-6).join(" › ");
    find("#place").textContent = this.source.place(readUpTo < Infinity ? readUpTo : Math.max(offset, 0));
  }

  async share() {
    const button = find("#share");
    await this.address.save();
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy link"), 1500);
    } catch {
      this.notify("The browser does not let this page copy. The link is in the address bar.");
    }
  }
}

const playground = new Playground();
playground.open();
