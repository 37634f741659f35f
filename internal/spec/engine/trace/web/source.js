"use strict";
// A text with colours and marks. These scripts are not modules, so that a trace can hold them inline.

/** @typedef {{start: number, end: number}} Span In UTF-16 units, as all offsets here are. */

/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);

/**
 * Makes an element. A string among its content is always text, and never markup.
 * @type {(tag: string, className: string, ...content: (Node | string)[]) => HTMLElement}
 */
function make(tag, className, ...content) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...content);
  return element;
}

/**
 * Returns the first index below count for which a test holds, or count. It must hold for all later ones too.
 * @type {(count: number, holds: (index: number) => boolean) => number}
 */
function firstWhere(count, holds) {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The rows of a trace.Table, each made into an object when it is asked for.
 * @template {string} Column
 */
class Table {
  /**
   * @param {string | null} packed
   * @param {Column[]} columns
   */
  constructor(packed, columns) {
    const bytes = atob(packed ?? "");
    this.columns = columns;
    this.numbers = new Int32Array(bytes.length);
    let count = 0;
    for (let i = 0, shift = 0; i < bytes.length; i++) {
      const byte = bytes.charCodeAt(i);
      this.numbers[count] |= (byte & 127) << shift;
      shift = byte < 128 ? 0 : shift + 7;
      if (byte < 128) count++;
    }
    this.length = count / columns.length;
  }

  /** @type {(index: number) => Record<Column, number>} */
  at(index) {
    const row = /** @type {Record<Column, number>} */ ({});
    this.columns.forEach((name, i) => (row[name] = this.numbers[index * this.columns.length + i]));
    return row;
  }
}

/** @typedef {{length: number, at: (index: number) => Span & {colour: number}}} Colours In order, and without overlap. */

/**
 * A text area whose letters are transparent, over a copy of the lines that are in view.
 * The browser does the editing, and the cost of a repaint does not grow with the text.
 */
class SourceView {
  static mostColours = 2000; // in view at once, which only very long lines reach
  static pause = 400; // milliseconds

  text = "";
  lineStarts = [0];
  /** @type {Colours} */ colours = [];
  /** @type {Map<string, Span[]>} by class */ marks = new Map();

  /** @type {(offset: number) => void} */ onCursor = () => {};
  /** @type {(moved: (offset: number) => number) => void} is told where each old offset is now */ onEdit = () => {};
  frame = 0;
  filling = 0;

  /** @param {HTMLElement} root which holds a text area */
  constructor(root) {
    /** @type {HTMLTextAreaElement} */
    const area = (this.area = find("textarea", root));
    this.copy = make("pre", "copy");
    this.numbers = make("pre", "");
    this.backdrop = make("div", "backdrop", this.copy);
    const gutter = make("div", "gutter", this.numbers);
    gutter.ariaHidden = this.backdrop.ariaHidden = "true";
    root.prepend(gutter, this.backdrop);
    for (const name of ["wrap", "autocomplete", "autocorrect", "autocapitalize"]) area.setAttribute(name, "off");
    area.spellcheck = false;

    // The attribute readonly would take away the cursor, and with it the keyboard.
    const readOnly = area.hasAttribute("aria-readonly");
    if (readOnly) area.inputMode = "none";
    area.addEventListener("beforeinput", (event) => readOnly && event.preventDefault());
    area.addEventListener("input", () => (readOnly ? (area.value = this.text) : this.edited()));
    if (readOnly) area.addEventListener("focus", () => this.fill(this.text));
    area.addEventListener("scroll", () => this.paint());
    new ResizeObserver(() => this.paint()).observe(area);
    document.addEventListener("selectionchange", () => document.activeElement === area && this.onCursor(this.cursor));
  }

  get cursor() {
    return this.area.selectionDirection === "backward" ? this.area.selectionStart : this.area.selectionEnd;
  }

  /** Replaces the text, and drops its colours and marks. @param {string} text */
  show(text) {
    this.fill(text);
    this.colours = [];
    this.marks.clear();
    this.read();
  }

  /** Is like show, but as an edit that the browser's Undo takes back. @param {string} text */
  replace(text) {
    const { area } = this;
    const { activeElement } = document;
    area.inputMode = "none"; // or a phone opens its keyboard
    area.focus({ preventScroll: true });
    area.select();
    document.execCommand("insertText", false, text); // nothing newer adds to the history of edits
    area.setSelectionRange(0, 0);
    area.blur();
    activeElement.focus({ preventScroll: true });
    area.removeAttribute("inputmode");
    this.show(text);
  }

  /** @param {number} offset */
  placeCursor(offset) {
    this.area.setSelectionRange(offset, offset);
    this.area.focus();
    this.onCursor(offset);
  }

  /**
   * Is like show, for a text that changes as the user types elsewhere. Laying out the whole text area takes longer
   * than all the rest, and only its copy is seen. So while the number of lines stays, the area waits for a pause.
   * @param {string} text which has no carriage return
   */
  showSoon(text) {
    const lines = this.lineStarts.length;
    this.colours = [];
    this.marks.clear();
    this.read(text);
    clearTimeout(this.filling);
    if (this.lineStarts.length === lines) this.filling = setTimeout(() => this.fill(this.text), SourceView.pause);
    else this.fill(text);
  }

  /** @param {string} text */
  fill(text) {
    if (this.area.value === text) return;
    const { scrollTop, scrollLeft } = this.area;
    this.area.value = text;
    Object.assign(this.area, { selectionEnd: 0, scrollTop, scrollLeft });
  }

  read(text = this.area.value) {
    this.text = text;
    this.lineStarts = [0];
    for (let at = 0; (at = this.text.indexOf("\n", at) + 1); ) this.lineStarts.push(at);
    this.repaint();
  }

  /** Moves the colours and marks with the text, so that nothing flickers until new ones come. */
  edited() {
    const before = this.text;
    this.read();
    const grown = this.text.length - before.length;
    let same = 0;
    while (same < before.length && before[same] === this.text[same]) same++;
    const moved = (/** @type {number} */ offset) => (offset <= same ? offset : Math.max(offset + grown, same));
    /** @type {<T extends Span>(span: T) => T} */
    const move = (span) => ({ ...span, start: moved(span.start), end: moved(span.end) });
    const old = this.colours;
    this.colours = { length: old.length, at: (i) => move(old.at(i)) };
    this.marks.forEach((spans, name) => this.marks.set(name, spans.map(move)));
    this.onEdit(moved);
  }

  /** @param {Colours} colours */
  colour(colours) {
    this.colours = colours;
    this.repaint();
  }

  /**
   * Gives spans a class, which no others then have. An empty span is drawn as a bar.
   * @type {(name: string, spans: Span[]) => void}
   */
  mark(name, spans) {
    this.marks.set(name, spans);
    this.repaint();
  }

  /** Returns the line of an offset, from 0. @param {number} offset */
  lineOf(offset) {
    return firstWhere(this.lineStarts.length, (i) => this.lineStarts[i] > offset) - 1;
  }

  /** Returns "line:column", both from 1. @param {number} offset */
  place(offset) {
    const line = this.lineOf(offset);
    return `${line + 1}:${offset - this.lineStarts[line] + 1}`;
  }

  get lineHeight() {
    return parseFloat(getComputedStyle(this.area).lineHeight);
  }

  /** Scrolls to the first span of a class, if that is out of view. @param {string} name */
  reveal(name) {
    const [span] = this.marks.get(name) ?? [];
    if (!span) return;
    const { area, lineHeight } = this;
    const top = this.lineOf(span.start) * lineHeight;
    if (top < area.scrollTop || top + 2 * lineHeight > area.scrollTop + area.clientHeight) area.scrollTop = top - area.clientHeight / 3;
    this.paint();
    const left = find("." + name, this.copy)?.getBoundingClientRect().left - area.getBoundingClientRect().left;
    if (left < 0 || left > area.clientWidth - 40) area.scrollLeft += left - area.clientWidth / 2;
  }

  /** Returns the offset of the character under the mouse, or -1. @param {MouseEvent} event */
  offsetAt({ clientX: x, clientY: y }) {
    const piece = document.elementsFromPoint(x, y).find((element) => element.parentNode === this.copy);
    const text = /** @type {Text | undefined} */ (piece?.firstChild);
    if (!text) return -1;
    const range = new Range();
    const index = firstWhere(text.length - 1, (i) => {
      range.setStart(text, i);
      range.setEnd(text, i + 1);
      const box = range.getBoundingClientRect();
      return box.top > y || (box.bottom >= y && box.right >= x);
    });
    return Number(piece.getAttribute("data-at")) + index;
  }

  repaint() {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { area, lineHeight, lineStarts, text } = this;
    const first = Math.min(Math.max(Math.floor(area.scrollTop / lineHeight) - 4, 0), lineStarts.length - 1);
    const last = Math.min(first + Math.ceil(area.clientHeight / lineHeight) + 8, lineStarts.length);
    const from = lineStarts[first];
    const to = lineStarts[last] ?? text.length;

    /** @type {[string, Span][]} */
    const marks = [];
    this.marks.forEach((spans, name) => spans.forEach((span) => span.end >= from && span.start <= to && marks.push([name, span])));
    const next = firstWhere(this.colours.length, (i) => this.colours.at(i).end > from);
    const count = Math.min(firstWhere(this.colours.length, (i) => this.colours.at(i).start >= to) - next, SourceView.mostColours);
    const colours = Array.from({ length: count }, (_, i) => this.colours.at(next + i));
    const edges = [...colours, ...marks.map(([, span]) => span)].flatMap((span) => [span.start, span.end]);
    const cuts = [...new Set([from, to, ...edges.filter((at) => from < at && at < to)])].sort((a, b) => a - b);

    const pieces = new DocumentFragment();
    let run = 0;
    cuts.forEach((at, i) => {
      while (colours[run]?.end <= at) run++;
      let classes = colours[run]?.start <= at ? "c" + colours[run].colour : "";
      for (const [name, { start, end }] of marks) {
        if (start === at && end === at) pieces.append(make("i", name));
        else if (start <= at && at < end) classes += " " + name;
      }
      if (at < to) pieces.appendChild(make("span", classes, text.slice(at, cuts[i + 1]))).setAttribute("data-at", String(at));
    });
    const top = first * lineHeight - area.scrollTop;
    this.copy.style.translate = `${-area.scrollLeft}px ${top}px`;
    this.numbers.style.translate = `0 ${top}px`;
    this.copy.replaceChildren(pieces);
    this.numbers.textContent = Array.from({ length: last - first }, (_, i) => first + i + 1).join("\n");
  }
}
