// A show: some lessons, and the place reached in them. It hides cells, and never edits one.

import { listen } from "./input.js";
import { Notes } from "./notes.js";
import { open, run } from "./running.js";
import { display, screensOf, slidesOf, source } from "./screens.js";
import { tr } from "./words.js";

const LINK = /\[([^\]]+)\]\(([^):#]+\.ipynb)[^)]*\)/g;

const linksIn = (markdown) => [...markdown.matchAll(LINK)].map(([, text, target]) => ({ text, target }));

function buttons(show) {
  const bar = Object.assign(document.createElement("nav"), { className: "lrlib-bar" });
  for (const [textContent, title, onclick] of [
    ["×", tr("Leave the show (Esc)"), () => show.leave()],
    ["□", tr("Full screen (F)"), () => show.fillScreen()],
    ["≡", tr("Speaker notes (N)"), () => show.notes.open()],
    ["‹", tr("Back (PageUp)"), () => show.turn(-1)],
    ["›", tr("Forward (PageDown)"), () => show.turn(1)],
  ]) {
    bar.append(Object.assign(document.createElement("button"), { textContent, title, ariaLabel: title, onclick }));
  }
  return bar;
}

async function renderProse(notebook) {
  // In this mode, the default before JupyterLab 4.5, cells out of view are not in the page.
  if (notebook.notebookConfig.windowingMode === "full") {
    notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode: "none" };
  }
  notebook.update();
  await new Promise(requestAnimationFrame);
  await Promise.all(notebook.widgets.map((cell) => cell.ready));
  for (const cell of notebook.widgets.filter((each) => each.model.type === "markdown")) {
    cell.rendered = true;
    // Jupyter does not say when it has finished, and a cell of comments never shows anything.
    for (let frames = 0; frames < 120 && !cell.node.querySelector(".jp-MarkdownOutput > *"); frames += 1) {
      await new Promise(requestAnimationFrame);
    }
  }
}

export class Show {
  constructor(app, parts) {
    Object.assign(this, { app, parts, part: parts[0], isPlan: parts.length > 1 || Boolean(parts[0].sections) });
    this.notes = new Notes(this);
    this.bar = buttons(this);
    this.turning = Promise.resolve();
    this.observer = new ResizeObserver(() => this.redraw());
  }

  async enter() {
    this.listening?.abort();
    this.listening = new AbortController();
    listen(this, window, this.listening.signal);
    await this.inTurn(() => this.visit(this.part));
  }

  leave() {
    const notebook = this.panel?.content;
    this.listening.abort();
    this.notes.close();
    this.release();
    if (document.fullscreenElement) document.exitFullscreen();
    if (!notebook || !this.anchor) return;
    notebook.activeCellIndex = notebook.widgets.indexOf(this.anchor.cell);
    notebook.activate();
    this.anchor.cell.node.scrollIntoView();
  }

  release() {
    if (!this.panel) return;
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
    this.bar.remove();
    this.panel.node.classList.remove("lrlib-show", "lrlib-blank");
    this.panel.fit(); // Jupyter may have laid it out while it filled the window
    this.panel.model?.contentChanged.disconnect(this.redraw, this);
    this.panel = null;
  }

  async visit(part) {
    const panel = await open(this.app, part);
    if (this.listening.signal.aborted) return;
    this.release();
    if (part !== this.part) this.anchor = undefined;
    this.app.shell.activateById(panel.id);
    const notebook = panel.content;
    Object.assign(this, { part, panel });
    panel.addClass("lrlib-show");
    panel.node.append(this.bar);
    // A browser picks the forms of Chinese characters by the language.
    notebook.node.lang = panel.model.getMetadata("lrlib")?.language ?? document.documentElement.lang;
    const next = this.parts[this.parts.indexOf(part) + 1];
    run(panel).then(async () => next && run(await open(this.app, next))); // ready by the time it is reached
    await renderProse(notebook);
    if (!this.panel) return;
    document.activeElement.blur();
    this.draw();
    this.observer.observe(notebook.viewportNode);
    this.observer.observe(panel.node);
    panel.model.contentChanged.connect(this.redraw, this);
  }

  // Outputs and formulas arrive late, and the window may change its size.
  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.panel && this.draw());
  }

  // Presses are taken in order, even those that come while a lesson is opening.
  inTurn(step) {
    return (this.turning = this.turning.then(step).catch(console.error));
  }

  // The place is kept as a block, since slides and screens change as the cells run.
  draw(anchor = this.anchor) {
    const { panel } = this;
    const scrolled = anchor === this.anchor ? panel.content.outerNode.scrollTop : 0;
    this.slides = slidesOf(panel.content, this.part.sections);
    if (!this.slides.length) return;
    const cells = panel.content.widgets;
    const reached = ([first]) => (cells.indexOf(first.cell) - cells.indexOf(anchor?.cell) || first.place - anchor.place) <= 0;
    this.slide = Math.max(this.slides.findLastIndex((slide) => reached(slide.blocks)), 0);
    this.screens = screensOf(panel, this.slides[this.slide]);
    this.screen = Math.max(this.screens.findLastIndex(reached), 0);
    this.anchor = anchor ?? this.screens[0][0];
    display(panel, this.screens[this.screen]);
    panel.content.outerNode.scrollTop = scrolled;
    panel.node.style.setProperty("--lrlib-progress", (this.slide + 1) / this.slides.length);
    this.notes.update(panel.title.label, this.slides, this.slide);
  }

  goTo(block) {
    this.panel.removeClass("lrlib-blank");
    document.activeElement.blur(); // or a slider that was touched would keep the arrows
    this.draw(block);
  }

  jump(index) {
    return this.inTurn(() => this.goTo(this.slides.at(index).blocks.at(index)));
  }

  turn(step) {
    return this.inTurn(async () => {
      if (this.panel.hasClass("lrlib-blank")) return this.blank();
      if (this.scroll(step)) return;
      const blocks = this.screens[this.screen + step] ?? this.slides[this.slide + step]?.blocks;
      if (blocks) return this.goTo(step > 0 ? blocks[0] : blocks.at(-1));
      const part = this.parts[this.parts.indexOf(this.part) + step];
      if (part) return this.change(part, step > 0 ? 0 : -1);
      const lines = source(this.screens[this.screen].at(-1).cell).split("\n");
      const onwards = lines.map(linksIn).findLast((links) => links.length);
      if (step > 0 && onwards && !this.isPlan) this.follow(onwards[0]);
    });
  }

  // One block may be taller than the screen. The room sees all of it before the slide turns.
  scroll(step) {
    const frame = this.panel.content.outerNode;
    const before = frame.scrollTop;
    frame.scrollTop += 0.8 * step * frame.clientHeight;
    return Math.abs(frame.scrollTop - before) > 16;
  }

  async change(part, end) {
    await this.visit(part);
    this.goTo(this.slides.at(end).blocks.at(end));
  }

  // The links to other notebooks on this screen.
  links() {
    return this.screens[this.screen].flatMap((block) => linksIn(source(block.cell)));
  }

  follow({ target }) {
    // Jupyter Notebook holds one document to a page.
    if (this.app.name === "Jupyter Notebook") return location.assign(`${target}?present`);
    const path = this.app.serviceManager.contents.resolvePath(`${this.panel.context.path}/..`, decodeURI(target));
    const part = { path };
    return this.inTurn(async () => {
      await open(this.app, part);
      this.parts.splice(this.parts.indexOf(this.part) + 1, this.isPlan ? 0 : Infinity, part);
      await this.change(part, 0);
    });
  }

  blank() {
    this.panel.toggleClass("lrlib-blank");
  }

  fillScreen() {
    document.documentElement.requestFullscreen?.();
  }
}
