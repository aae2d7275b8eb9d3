// Cuts a notebook into slides, and a slide into as many screens as it needs.
// A block is the least that can be shown: a paragraph, a bullet, a cell's code or its output.

const TEXT_SIZES = [24, 22, 20, 18]; // here and below, in pixels of a 1280 by 720 screen
const PICTURE = { widest: 1200, legible: 1170, narrowest: 600 }; // 10 points are 18 pixels at 1170
const IMPORTS = /^(import .*|from \S+ import (\([^)]*\)|.*))/gm;

export const source = (cell) => cell.model.sharedModel.getSource();

export function labOutputs(cell) {
  const outputs = cell.model.outputs ?? [];
  const all = Array.from({ length: outputs.length }, (_, k) => outputs.get(k));
  return all.filter((output) => output.metadata.lrlib);
}

function blocksOf(cell) {
  if (!source(cell).trim()) return [];
  if (cell.model.type === "markdown") {
    const parts = ".jp-MarkdownOutput > :not(ul), .jp-MarkdownOutput > ul > li";
    return [...cell.node.querySelectorAll(parts)].map((node) => ({ node }));
  }
  if (cell.model.type !== "code" || !source(cell).replace(IMPORTS, "").trim()) return [];
  const code = { node: cell.node.querySelector(".jp-Cell-inputWrapper") };
  if (!code.node) return []; // Jupyter has yet to put it back in the page
  if (!cell.model.outputs.length) return [code];
  const output = { node: cell.node.querySelector(".jp-Cell-outputWrapper"), isLab: labOutputs(cell).length > 0 };
  return output.isLab && !source(cell).trim().includes("\n") ? [output] : [code, output];
}

function namesButton(block, lab) {
  if (block.node.textContent.includes("▶") && lab.node.querySelector(".lrlib-timeline")) return true;
  const labels = [...lab.node.querySelectorAll("button")].map((button) => button.textContent.trim());
  return [...block.node.querySelectorAll("strong")].some((bold) => labels.includes(bold.textContent));
}

// A Chinese character takes the room of two letters.
const isCaption = ({ node }) => node.matches("p") && node.textContent.replace(/\p{scx=Han}/gu, "xx").length <= 240;

// Each slide is its first cell and its blocks. Every heading below the title starts a section.
export function slidesOf(notebook, sections) {
  const slides = [];
  let [section, lab, previous] = [0, null, null];
  const setUp = notebook.widgets.find((cell) => cell.model.type === "code");
  for (const cell of notebook.widgets) {
    const kind = cell.model.getMetadata("slideshow")?.slide_type;
    if (!slides.length || kind === "slide" || kind === "subslide") slides.push({ cell, blocks: [] });
    if (cell === setUp && !cell.model.outputs.length && source(cell).match(IMPORTS)) continue;
    for (const [place, block] of blocksOf(cell).entries()) {
      if (block.node.matches("h2, h3")) section += 1;
      if (kind === "skip" || kind === "notes") continue;
      Object.assign(block, { cell, place, section });
      if (block.isLab) lab = block;
      else if (lab && (namesButton(block, lab) || (previous === lab && isCaption(block)))) block.lab = lab;
      previous = block;
      if (sections && !sections.includes(section)) continue;
      const [before, { blocks }] = [slides.at(-2)?.blocks, slides.at(-1)];
      // An instruction for a lab goes with it, but a prediction stays behind.
      const instruction = block.isLab && !blocks.length && before?.at(-1)?.node.matches("p") && before.at(-1);
      // Two labs may share a button, such as ▶. The earlier has a claim only within its own section.
      if (instruction && instruction.lab?.section !== instruction.section && namesButton(instruction, lab)) {
        blocks.push(Object.assign(before.pop(), { lab: undefined }));
      }
      blocks.push(block);
    }
  }
  return slides.filter((slide) => slide.blocks.length);
}

function reveal(panel, blocks) {
  for (const node of panel.node.querySelectorAll(".lrlib-on")) node.classList.remove("lrlib-on");
  for (const { cell, node } of blocks.flatMap((block) => (block.lab ? [block.lab, block] : [block]))) {
    for (const each of [cell.node, node.parentElement, node]) each.classList.add("lrlib-on");
  }
}

function fits(panel, text, picture) {
  panel.node.style.setProperty("--lrlib-text", text);
  panel.node.style.setProperty("--lrlib-picture", picture);
  const frame = panel.content.outerNode;
  const wide = panel.node.querySelectorAll(".lrlib-on :is(.jp-MarkdownOutput, .jp-OutputArea-output, .cm-scroller)");
  const tooWide = text > TEXT_SIZES.at(-1) && [...wide].some((node) => node.scrollWidth > node.clientWidth + 1);
  return frame.scrollHeight <= frame.clientHeight && !tooWide;
}

// Show these blocks as large as they fit. Text gives way first, and then a lab's picture.
export function display(panel, blocks) {
  reveal(panel, blocks);
  if (TEXT_SIZES.some((text) => fits(panel, text, PICTURE.widest))) return;
  let picture = PICTURE.widest;
  while (picture > PICTURE.narrowest && !fits(panel, TEXT_SIZES.at(-1), picture)) picture -= 15;
}

// Whether a screen should not end between these two blocks.
function joined(block, next) {
  const formula = next.node.querySelector("mjx-container[display]") && !next.node.firstChild.nodeValue?.trim();
  const output = next.node.matches(".jp-Cell-outputWrapper") && next.cell === block.cell;
  const list = block.node.matches("p") && /[:：]$/.test(block.node.textContent) && next.node.matches("ol, li");
  return block.node.matches("h1, h2, h3, h4") || formula || output || list;
}

export function screensOf(panel, { blocks }) {
  const screens = [];
  for (let start = 0; start < blocks.length; start += screens.at(-1).length) {
    let end = start + 1;
    for (; end < blocks.length && !blocks[end].node.matches("h2"); end += 1) {
      reveal(panel, blocks.slice(start, end + 1));
      // A lab's picture shrinks sooner than leave its instruction, or a heading, alone on a screen.
      const lonely = end === start + 1 && (blocks[end].isLab || joined(blocks[start], blocks[end]));
      const picture = lonely ? PICTURE.narrowest : PICTURE.legible;
      if (!fits(panel, TEXT_SIZES.at(-1), picture)) break;
    }
    let tidy = end;
    while (tidy > start && tidy < blocks.length && joined(blocks[tidy - 1], blocks[tidy])) tidy -= 1;
    screens.push(blocks.slice(start, tidy > start ? tidy : end));
  }
  return screens;
}
