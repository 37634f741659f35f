// The stepper plays a trace.Recording, whose comments say what its tables hold.

/**
 * @typedef {{state: number, when: string, then: string, place: string}} Rule
 * @typedef {{name: string, diagram: string, states: string[], rules: Rule[], kinds: string[], faults: string[]}} Chart
 * @typedef {{steps: string, tokens: string, errors: string, elements: string, names: string[] | null, memories: string[][], cut: boolean}} Recording
 * @typedef {ReturnType<Stepper["steps"]["at"]>} Step
 */

/** Shows the start of a span on one line. @type {(text: string, span: Span, most: number) => string} */
function excerpt(text, { start, end }, most) {
  const letters = [...text.slice(start, Math.min(end, start + 2 * most + 2))];
  const shown = letters.slice(0, most).join("").replaceAll("\n", "↵").replaceAll("\t", "→").replaceAll("\r", "␍");
  return (shown.replace(/[ ↵→␍]/g, "") ? shown : shown.replaceAll(" ", "·")) + (letters.length > most ? "…" : "");
}

/** Scrolls a box, and not the page, until an element in it is in view. @type {(box: Element, element?: Element) => void} */
function bringIntoView(box, element) {
  if (!element) return;
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  if (inner.left < outer.left || inner.right > outer.right + 1) box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  box.scrollTop += Math.min(inner.top - outer.top, 0) || Math.max(inner.bottom - outer.bottom, 0);
}

class Stepper {
  static pace = 320; // milliseconds a step, in play
  static reach = 3; // pixels from the pointer that grab it, and that a click may move
  static mostTokens = 24;
  static mostOpen = 40;
  static mostClosed = 2; // shown under each open element

  index = 0;
  timer = 0;
  steps = Stepper.readSteps(null);

  /** Is called when the user, or the play, has moved to another step. */
  onMove = () => {};

  /** @param {string | null} packed */
  static readSteps(packed) {
    return new Table(packed, ["rule", "times", "state", "pointer", "section", "token", "errors", "open", "latest", "memory"]);
  }

  /**
   * @param {HTMLElement} root
   * @param {SourceView} source
   */
  constructor(root, source) {
    this.root = root;
    this.source = source;
    const targets = {
      first: () => 0,
      back: () => this.index - 1,
      forward: () => this.index + 1,
      last: () => this.steps.length - 1,
    };
    const keys = { Home: targets.first, ArrowLeft: targets.back, ArrowRight: targets.forward, End: targets.last };
    for (const [id, target] of Object.entries(targets)) find("#" + id).onclick = () => this.go(target());
    root.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(keys, event.key) || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      this.go(keys[event.key]());
    });
    find("#play").onclick = () => (this.timer ? this.pause() : this.play());
    find("#slider").oninput = () => this.seek(find("#slider").valueAsNumber);
    new ResizeObserver(() => {
      bringIntoView(find("#diagram"), find("#diagram .current"));
      if (document.activeElement !== source.area) source.reveal("pointer");
    }).observe(find("#diagram"));
    new ResizeObserver(() => this.showInnermost()).observe(find("#stack"));
    new ResizeObserver(() => bringIntoView(find("#rules"), find("#rules .fired"))).observe(find("#rules"));
    this.letPointerBeDragged();
  }

  letPointerBeDragged() {
    const { area, copy } = this.source;
    const grabs = (/** @type {MouseEvent} */ event) => {
      const box = find(".pointer", copy)?.getBoundingClientRect();
      return Boolean(box) && Math.abs(event.clientX - box.left) <= Stepper.reach && box.top - 4 <= event.clientY && event.clientY <= box.bottom;
    };
    area.addEventListener("mousemove", (event) => area.classList.toggle("grabs", grabs(event)));
    area.addEventListener("mousedown", (event) => {
      if (!grabs(event) || event.button !== 0 || event.shiftKey || event.detail > 1) return;
      event.preventDefault();
      const pressed = new AbortController();
      let dragged = false;
      const follow = (/** @type {MouseEvent} */ moved) => {
        dragged ||= Math.hypot(moved.clientX - event.clientX, moved.clientY - event.clientY) > Stepper.reach;
        const offset = dragged ? this.source.offsetAt(moved) : -1;
        if (offset >= 0) this.seek(offset);
      };
      const release = () => {
        pressed.abort();
        if (!dragged) this.source.placeCursor(this.source.marks.get("pointer")[0].start); // a click, as anywhere else
      };
      addEventListener("mousemove", follow, { signal: pressed.signal });
      addEventListener("mouseup", release, { signal: pressed.signal });
    });
  }

  /**
   * Takes another scan, and shows the step that `choose` picks of it.
   * @type {(chart: Chart, recording: Recording, text: string, choose?: () => number) => void}
   */
  load(chart, recording, text, choose = () => 0) {
    if (chart !== this.chart) {
      const diagram = find("#diagram");
      diagram.innerHTML = chart.diagram; // made and escaped by diagram.SVG, from the spec alone
      diagram.firstChild.style.minWidth = 0.85 * diagram.firstChild.width.baseVal.value + "px";
    }
    this.chart = chart;
    this.recording = recording;
    this.text = text;
    this.steps = Stepper.readSteps(recording.steps);
    this.tokens = new Table(recording.tokens, ["kind", "start", "end", "before"]);
    this.errors = new Table(recording.errors, ["fault", "start", "end"]);
    this.elements = new Table(recording.elements, ["start", "end", "parent", "before"]);
    find("#stack-panel").hidden = !recording.names;
    Object.assign(find("#slider"), { min: this.steps.at(0).pointer, max: this.steps.at(this.steps.length - 1).pointer });
    this.show(choose());
  }

  get step() {
    return this.steps.at(this.index);
  }

  /** Returns the first step that has read up to an offset. @param {number} offset */
  stepAt(offset) {
    return firstWhere(this.steps.length - 1, (i) => this.steps.at(i).pointer >= offset);
  }

  /** @param {number} offset */
  seek(offset) {
    const last = this.steps.length - 1;
    this.go(last > 0 && offset >= this.steps.at(last).pointer ? last : this.stepAt(offset));
  }

  /** @param {number} index */
  go(index) {
    this.pause();
    this.move(index);
  }

  /** @param {number} index */
  move(index) {
    if (!this.steps.length) return;
    this.show(index);
    this.onMove();
    this.source.reveal("pointer");
  }

  play() {
    this.go(this.index < this.steps.length - 1 ? this.index + 1 : 0);
    this.timer = setInterval(() => (this.index < this.steps.length - 1 ? this.move(this.index + 1) : this.pause()), Stepper.pace);
    find("#play").ariaPressed = "true";
    find("#move").ariaLive = "off";
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    find("#play").ariaPressed = "false";
    find("#move").ariaLive = "polite";
  }

  /** Gives each of the tokens so far a colour by its kind. @returns {Colours} */
  tokenColours() {
    const numbers = [];
    for (let number = this.step.token; number; number = this.tokens.at(number - 1).before) numbers.push(number);
    const at = (/** @type {number} */ i) => {
      const token = this.tokens.at(numbers.at(-1 - i) - 1);
      return { ...token, colour: 1 + (token.kind % 6) };
    };
    return { length: numbers.length, at };
  }

  /** @param {number} index */
  show(index) {
    const last = this.steps.length - 1;
    this.index = Math.min(Math.max(index, 0), last);
    const step = this.step;
    const before = this.steps.at(Math.max(this.index - 1, 0));
    const count = `Step ${this.index.toLocaleString("en")} of ${this.recording.cut ? "the first " : ""}${last.toLocaleString("en")}`;
    const slider = find("#slider");
    find("#count").textContent = slider.ariaValueText = count;
    slider.value = step.pointer;
    slider.style.setProperty("--done", `${(100 * (step.pointer - slider.min)) / (slider.max - slider.min || 1)}%`);
    this.source.mark("section", step.section < step.pointer ? [{ start: step.section, end: step.pointer }] : []);
    this.source.mark("pointer", [{ start: step.pointer, end: step.pointer }]);
    this.showTokens(step, before);
    this.showRules(step, before);
    if (this.recording.names) this.showStack(step);
    this.showState(step, before);
  }

  /** Makes pointing at an element mark a span. @type {(element: HTMLElement, span: Span) => HTMLElement} */
  link(element, span) {
    element.onpointerenter = () => {
      this.source.mark("marked", [span]);
      this.source.reveal("marked");
    };
    element.onpointerleave = (event) => event.pointerType === "touch" || this.source.mark("marked", []);
    return element;
  }

  /** @type {(step: Step, before: Step) => void} */
  showTokens(step, before) {
    const chip = (/** @type {string} */ className, /** @type {string} */ kind, /** @type {Span} */ span) =>
      this.link(make("li", className, make("small", "", kind), excerpt(this.text, span, 18)), span);
    const chips = [];
    for (let number = step.token; number && chips.length < Stepper.mostTokens; ) {
      const token = this.tokens.at(number - 1);
      chips.unshift(chip(number > before.token ? "new" : "", this.chart.kinds[token.kind], token));
      number = token.before;
    }
    if (step.section < step.pointer) chips.push(chip("pending", "section", { start: step.section, end: step.pointer }));
    find("#tape").replaceChildren(...(chips.length ? chips : [make("li", "none", "none yet")]));
  }

  /** @type {(step: Step, before: Step) => void} */
  showRules(step, before) {
    const { rules, states, faults } = this.chart;
    const fired = rules[step.rule - 1];
    const name = (/** @type {number} */ state) => make("code", "", states[state]);
    let move = step.state === before.state ? ["Stays in "] : ["From ", name(before.state), " to "];
    if (!fired) move = ["Starts in "];
    else if (this.index === this.steps.length - 1 && !this.recording.cut) move = ["Ends in "];
    find("#move").replaceChildren(...move, name(step.state));

    const lines = rules.filter((rule) => rule.state === before.state).map((rule) => {
      const times = rule === fired && step.times > 1 ? ` ×${step.times}` : "";
      const actions = rule.then.split(/(?=\.[A-Z]\w*\()/).flatMap((action) => [make("wbr", ""), action]);
      const text = make("code", "", make("b", "", rule.when), ...actions, make("em", "", times));
      return make("li", rule === fired ? "fired" : "", make("small", "", rule.place), text);
    });
    find("#rules").replaceChildren(...lines);

    const held = this.recording.memories[before.memory];
    const notes = this.recording.memories[step.memory].map((words) => make("li", held.includes(words) ? "" : "new", words));
    const errors = [];
    for (let i = Math.max(step.errors - 100, 0); i < step.errors; i++) {
      const error = this.errors.at(i);
      errors.push(error);
      if (i >= before.errors) notes.unshift(this.link(make("li", "fault", faults[error.fault]), error));
    }
    this.source.mark("reported", errors);
    find("#memory").replaceChildren(...notes);
    bringIntoView(find("#rules"), find("#rules .fired"));
  }

  /** Shows the open elements, each with the last of its children that are closed. @param {Step} step */
  showStack(step) {
    const element = (/** @type {number} */ number) => this.elements.at(number - 1);
    const open = [];
    for (let number = step.open; number; number = element(number).parent) open.push(number);
    const shown = open.slice(0, Stepper.mostOpen).reverse();
    let closed = step.latest === step.open ? 0 : step.latest;
    while (closed && element(closed).parent !== step.open) closed = element(closed).parent;

    const line = (/** @type {number} */ number, /** @type {number} */ depth, /** @type {string} */ className) => {
      const item = make("li", className, `<${this.recording.names[number - 1]}>`);
      item.style.setProperty("--depth", String(depth));
      return this.link(item, element(number));
    };
    const siblings = (/** @type {number} */ number, /** @type {number} */ depth) => {
      const items = [];
      for (; number && items.length < Stepper.mostClosed; number = element(number).before) items.unshift(line(number, depth, "closed"));
      return items;
    };
    const lines = shown.flatMap((number, depth) => [
      ...siblings(element(number).before, depth),
      line(number, depth, number === step.open ? "open innermost" : "open"),
    ]);
    lines.push(...siblings(closed, shown.length));
    if (open.length > shown.length) lines.unshift(make("li", "none", `${open.length - shown.length} more above`));
    const list = find("#stack");
    list.replaceChildren(...(lines.length ? lines : [make("li", "none", "none yet")]));
    this.showInnermost();
  }

  /** Scrolls to the end of the open elements, which are a column or a row. */
  showInnermost() {
    const list = find("#stack");
    list.scrollTo(list.scrollWidth, list.scrollHeight);
  }

  /** @type {(step: Step, before: Step) => void} */
  showState(step, before) {
    const diagram = find("#diagram");
    const give = (/** @type {string} */ className, /** @type {string} */ selector) => {
      for (const element of diagram.querySelectorAll("." + className)) element.classList.remove(className);
      for (const element of diagram.querySelectorAll(selector)) element.classList.add(className);
    };
    give("left", `[data-state="${before.state}"]`);
    give("current", `[data-state="${step.state}"]`);
    give("open", `[data-from="${step.state}"]`);
    const arrow = step.rule ? find(`[data-from="${before.state}"][data-to="${step.state}"]`, diagram) : null;
    find(".taken", diagram).setAttribute("d", arrow?.getAttribute("d") ?? "");
    bringIntoView(diagram, find(".current", diagram));
  }
}
