// The speaker's notes, in a window of their own, for the screen that the room does not see.

import { listen } from "./input.js";
import { source } from "./screens.js";
import { tr } from "./words.js";

const page = () => `
  <title>${tr("Speaker notes")}</title>
  <style>
    body { margin: 1em; font: 22px/1.4 system-ui, sans-serif; }
    h2 { margin: 1.2em 0 0.2em; font-size: 16px; color: #555; }
    p { margin: 0; white-space: pre-wrap; }
    h2:not(#place):has(+ p:empty) { display: none; }
    #before, #next { font-size: 18px; }
  </style>
  <h2 id="place"></h2><p id="now"></p>
  <h2>${tr("The slide before")}</h2><p id="before"></p>
  <h2>${tr("Coming next")}</h2><p id="next"></p>`;

const notesOf = (slide) => slide?.cell.model.getMetadata("lrlib")?.notes ?? "";

// Prose is shown without its Markdown. Formulas stay as they were typed.
const MARKUP = /\*\*|`|^[#>]+ |^\|[-:| ]+\n|\[(?=[^\]]*\]\()|\]\([^)]*\)/gm;
const wordsOf = (cell) => (cell.model.type === "markdown" ? source(cell).replace(MARKUP, "") : source(cell));

export class Notes {
  constructor(show) {
    this.show = show;
  }

  open() {
    if (this.view && !this.view.closed) return this.view.focus();
    this.view = window.open("", "_blank", "popup,width=640,height=560");
    if (!this.view) return; // the browser says that it has blocked a pop-up
    this.view.document.documentElement.lang = document.documentElement.lang;
    this.view.document.body.innerHTML = page();
    listen(this.show, this.view); // a clicker works in whichever window has the focus
    this.write();
  }

  update(title, slides, index) {
    const next = slides[index + 1]?.blocks[0];
    this.texts = {
      place: tr("{title}: slide {number} of {count}", { title, number: index + 1, count: slides.length }),
      now: notesOf(slides[index]),
      before: notesOf(slides[index - 1]),
      next: next ? wordsOf(next.cell).slice(0, 240) : "",
    };
    this.write();
  }

  write() {
    if (!this.view || this.view.closed) return;
    for (const [id, text] of Object.entries(this.texts ?? {})) this.view.document.getElementById(id).textContent = text;
  }

  close() {
    this.view?.close();
  }
}
