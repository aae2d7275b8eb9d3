// The first rows of a file. Words from the file enter only as text nodes.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export default {
  render({ model, el }) {
    const say = (key, values) =>
      model.get("words")[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
    const tick = ({ name, used, fixed }) => {
      const box = make("input", { type: "checkbox", checked: used, disabled: fixed });
      box.onchange = () => model.send({ name, used: box.checked });
      return make("th", { scope: "col" }, make("label", {}, box, name));
    };
    const menu = ({ name, kind, mark }) => {
      const unmarked = mark ? say("auto") : say("autoAs", { kind: say(kind) });
      const choices = [["", unmarked], ...Object.entries(model.get("marks"))];
      const options = choices.map(([value, words]) => make("option", { value }, words));
      const select = make("select", { ariaLabel: say("menu", { name }) }, ...options);
      select.value = mark;
      select.onchange = () => model.send({ name, mark: select.value });
      return make("td", {}, select);
    };
    const cell = (row) => ({ cells }) =>
      make("td", { className: cells[row] === null ? "lrlib-gap" : "" }, cells[row] ?? say("gap"));

    const [sheet, tally] = [make("div"), make("span")];
    const clear = make("button", { onclick: () => model.send({ used: false }) }, say("clear"));
    el.append(sheet, make("p", {}, tally, clear));

    const draw = () => {
      const columns = model.get("columns");
      const line = (label, content) => {
        const cells = columns.map(content);
        columns.forEach(({ part }, j) => (cells[j].dataset.part = part));
        return make("tr", {}, make("th", { scope: "row" }, label), ...cells);
      };
      const controls = () => [...el.querySelectorAll("input, select, button")];
      const focused = controls().indexOf(document.activeElement);
      const scrolled = sheet.scrollLeft;
      const head = make("thead", {}, line(say("ticks"), tick), line(say("menus"), menu));
      const rows = model.get("rows").map((number, k) => line(say("row", { number }), cell(k)));
      const ticked = columns.filter(({ used }) => used).length;
      tally.textContent = say("tally", { columns: columns.length, ticked });
      sheet.replaceChildren(make("table", {}, head, make("tbody", {}, ...rows)));
      sheet.scrollLeft = scrolled;
      el.hidden = !columns.length;
      controls()[focused]?.focus({ preventScroll: true });
    };
    el.classList.add("lrlib-preview");
    model.on("change:columns change:rows", draw);
    draw();
  },
};
