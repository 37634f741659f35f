"use strict";
// The two kinds of pane. Each marks the source of what is pointed at, and follows the source's cursor.

/** @typedef {Item & {depth?: number, colour?: number}} Row */

/**
 * Returns the index of the shortest span that holds an offset, or -1.
 * @type {(count: number, spanAt: (index: number) => Span, offset: number) => number}
 */
function innermost(count, spanAt, offset) {
  let [best, shortest] = [-1, Infinity];
  for (let i = 0; i < count; i++) {
    const { start, end } = spanAt(i);
    if (start <= offset && offset < Math.max(end, start + 1) && end - start <= shortest) [best, shortest] = [i, end - start];
  }
  return best;
}

/** Marks a span in the source and scrolls to it, or takes the mark away. @type {(source: SourceView, span?: Span) => void} */
function pointAt(source, span) {
  source.mark("marked", span?.start >= 0 ? [span] : []);
  source.reveal("marked");
}

/** Puts the source's cursor at the start of a span. @type {(source: SourceView, span: Span) => void} */
function goTo(source, { start }) {
  if (start >= 0) source.placeCursor(start);
}

/** A list that has elements only for the rows in view, unless its rows wrap. */
class ListPane {
  static rowHeight = 22;

  count = 0;
  selected = -1;
  readUpTo = Infinity; // rows that start later are dimmed
  /** @type {(index: number) => Span} */ spanAt;
  /** @type {(index: number) => Row} */ rowAt;

  /**
   * @param {HTMLElement} root
   * @param {SourceView} source
   */
  constructor(root, source, wraps = false) {
    this.root = root;
    this.source = source;
    this.wraps = wraps;
    this.rows = make("div", "rows");
    this.note = make("p", "note");
    const list = (this.list = make("div", wraps ? "list wraps" : "list", this.rows));
    Object.assign(list, { role: "listbox", tabIndex: 0, ariaLabel: root.id });
    root.append(this.note, list);

    const indexAt = (/** @type {Event} */ event) => Number(event.target.closest("[data-index]")?.dataset.index ?? -1);
    list.onscroll = () => wraps || this.paint();
    new ResizeObserver(() => this.paint()).observe(list);
    list.onpointermove = (event) => pointAt(source, indexAt(event) < 0 ? undefined : this.spanAt(indexAt(event)));
    list.onpointerleave = (event) => event.pointerType === "touch" || pointAt(source);
    list.onblur = () => pointAt(source);
    list.onclick = (event) => indexAt(event) < 0 || this.choose(indexAt(event));
    list.ondblclick = () => this.selected < 0 || goTo(source, this.spanAt(this.selected));
    list.onkeydown = (event) => this.press(event);
  }

  /** @type {(count: number, spanAt: ListPane["spanAt"], rowAt: ListPane["rowAt"], ifEmpty: string) => void} */
  show(count, spanAt, rowAt, ifEmpty) {
    Object.assign(this, { count, spanAt, rowAt, selected: -1 });
    this.note.textContent = count ? "" : ifEmpty;
    this.list.hidden = !count;
    this.paint();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const page = Math.floor(this.list.clientHeight / ListPane.rowHeight);
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[event.key];
    if (move) this.choose(Math.min(Math.max(this.selected + move, 0), this.count - 1));
    else if (event.key === "Enter" && this.selected >= 0) goTo(this.source, this.spanAt(this.selected));
    else return;
    event.preventDefault();
  }

  /** @param {number} index */
  choose(index) {
    this.select(index);
    pointAt(this.source, this.spanAt(index));
  }

  /** @param {number} offset */
  follow(offset) {
    this.select(innermost(this.count, this.spanAt, offset));
  }

  /** @param {number} index */
  select(index) {
    this.selected = index;
    const { list } = this;
    if (index >= 0 && !this.wraps) {
      this.rows.style.height = this.count * ListPane.rowHeight + "px";
      const top = index * ListPane.rowHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, top + 2 * ListPane.rowHeight - list.clientHeight), top);
    }
    this.paint();
    if (this.wraps) bringIntoView(list, this.rows.children[index]);
  }

  paint() {
    if (this.root.hidden) return;
    const { list, rows, count } = this;
    let [first, last] = [0, count];
    if (!this.wraps) {
      rows.style.height = count * ListPane.rowHeight + "px";
      first = Math.min(Math.max(Math.floor(list.scrollTop / ListPane.rowHeight) - 4, 0), count);
      last = Math.min(first + Math.ceil(list.clientHeight / ListPane.rowHeight) + 8, count);
      rows.style.paddingTop = first * ListPane.rowHeight + "px";
    }
    // Rows are filled anew and not replaced, so that a click which selects one can go on to be a double click.
    while (rows.children.length > last - first) rows.lastChild.remove();
    while (rows.children.length < last - first) rows.append(make("div", ""));
    [...rows.children].forEach((element, i) => this.fill(element, first + i));
    if (first <= this.selected && this.selected < last) list.setAttribute("aria-activedescendant", `${this.root.id}-${this.selected}`);
    else list.removeAttribute("aria-activedescendant");
  }

  /** @type {(element: HTMLElement, index: number) => void} */
  fill(element, index) {
    const { kind, text, note, start, depth = 0, colour = 0 } = this.rowAt(index);
    Object.assign(element, {
      id: `${this.root.id}-${index}`, role: "option", className: start >= this.readUpTo ? "row unread" : "row",
      ariaSelected: index === this.selected, ariaPosInSet: index + 1, ariaSetSize: this.count,
    });
    Object.assign(element.dataset, { index, kind });
    element.style.setProperty("--depth", String(depth));
    element.replaceChildren(make("span", "kind", kind), make("span", "text c" + colour, text), make("span", "aside", note), make("span", "place", start < 0 ? "" : this.source.place(start)));
  }
}

/** Compiled code or styles. */
class OutputPane {
  static mostMarks = 50; // for one piece of source

  links = OutputPane.readLinks(null);
  /** @type {Output | null} waits until the pane is in view */ pending = null;

  /** @param {string | null} packed */
  static readLinks(packed) {
    return new Table(packed, ["start", "end", "sourceStart", "sourceEnd"]);
  }

  /**
   * @param {HTMLElement} root
   * @param {SourceView} source
   */
  constructor(root, source) {
    this.root = root;
    this.note = root.insertBefore(make("p", "note"), root.firstChild);
    const view = (this.view = new SourceView(find(".source", root)));
    const point = (/** @type {number} */ offset) => {
      const index = firstWhere(this.links.length, (i) => this.links.at(i).end > offset);
      const found = index < this.links.length && this.links.at(index).start <= offset;
      view.mark("marked", found ? [this.links.at(index)] : []);
      pointAt(source, found ? this.sourceOf(index) : undefined);
    };
    view.onCursor = point;
    view.area.onpointermove = (event) => point(view.offsetAt(event));
    view.area.onpointerleave = (event) => event.pointerType === "touch" || point(-1);
    view.area.onblur = () => point(-1);
  }

  /** @type {(index: number) => Span} */
  sourceOf(index) {
    const link = this.links.at(index);
    return { start: link.sourceStart, end: link.sourceEnd };
  }

  /** @param {Output} output */
  show(output) {
    this.pending = output;
    this.paint();
  }

  paint() {
    if (this.root.hidden || !this.pending) return;
    const { text, note, colours, links } = this.pending;
    this.pending = null;
    this.note.textContent = note;
    find(".source", this.root).hidden = Boolean(note);
    this.view.showSoon(text);
    this.view.colour(new Table(colours, ["colour", "start", "end"]));
    this.links = OutputPane.readLinks(links);
  }

  /** Marks the code that comes of the source at an offset. @param {number} offset */
  follow(offset) {
    const index = innermost(this.links.length, (i) => this.sourceOf(i), offset);
    const wanted = index < 0 ? null : this.sourceOf(index);
    const pieces = [];
    for (let i = 0; i <= index && pieces.length < OutputPane.mostMarks; i++) {
      const link = this.links.at(i);
      if (link.sourceStart === wanted.start && link.sourceEnd === wanted.end) pieces.push(link);
    }
    this.view.mark("node", pieces);
    this.view.reveal("node");
  }
}
