// The bar above the lesson: what is loading, what failed, and the buttons.

const STARTING = tr("Starting Python in this tab. A first visit takes the longest…");
const THE_PAGE = tr("a part of this page");

const bar = Object.assign(document.createElement("div"), { id: "lrlib-bar" });
const status = bar.appendChild(Object.assign(document.createElement("span"), { role: "status" }));
const downloads = new Map(); // the state of each, by name
const now = {
  busy: tr("Loading the notebook…"),
  trouble: "",
  idle: tr("Your work is saved as you type, in this browser only. Download it to keep a copy."),
};
const named = (state) => [...downloads.keys()].filter((name) => downloads.get(name) === state).slice(0, 4).join(", ");
let stalled;

function button(words, action) {
  return bar.appendChild(Object.assign(document.createElement("button"), { textContent: words, onclick: action }));
}
for (const other of LANGUAGES.filter((each) => each !== LANGUAGE)) {
  const link = { textContent: other.name, lang: other.code, href: addressOf(counterpart(other)) };
  bar.appendChild(Object.assign(document.createElement("a"), link)).onclick = (event) => {
    event.preventDefault();
    go(link.href);
  };
}
const retry = button(tr("Try again"), () => go());

function show(change = {}) {
  Object.assign(now, change);
  const [failed, started] = [named("failed"), named("started")];
  const lost = failed && tr("Could not download {names}. Check your connection. Your saved work is safe.", { names: failed });
  const trouble = now.trouble || lost;
  const busy = started ? tr("Downloading {names}…", { names: started }) : now.busy;
  status.textContent = trouble || busy || now.idle;
  bar.dataset.state = trouble ? "failed" : busy ? "busy" : "ready";
  retry.hidden = !trouble;
  clearTimeout(stalled);
  if (busy) stalled = setTimeout(() => (retry.hidden = false), 30_000); // a download may just hang
}

function note(name, state) {
  downloads.set(name, state);
  show();
}

// The kernel's worker reports through downloads.js. A wheel goes by its package's name.
window.Worker = class extends Worker {
  constructor(...all) {
    super(...all);
    this.addEventListener("error", () => now.busy === STARTING && note("Python", "failed"));
    this.addEventListener("message", ({ data: { download } }) => {
      if (download) note(download.url.match(/([^/-]+)-[^/]+\.whl/)?.[1] ?? download.url.match(/([^/?]*)(\?.*)?$/)[1], download.state);
    });
  }
};
addEventListener("error", ({ target }) => target.tagName === "SCRIPT" && note(THE_PAGE, "failed"), true);
addEventListener("unhandledrejection", ({ reason }) => {
  if (!window.jupyterapp) note(THE_PAGE, "failed");
  // A kernel that cannot start rejects with a bare string.
  else if (now.busy === STARTING && typeof reason === "string") note("Python", "failed");
});

addEventListener("DOMContentLoaded", () => document.body.append(bar));
new ResizeObserver(() => {
  document.body.style.setProperty("--lrlib-bar", `${bar.offsetHeight}px`);
  window.jupyterapp?.shell.fit();
}).observe(bar);
const onDisk = location.protocol === "file:";
show({ trouble: onDisk ? tr("The live lessons need a web server. In the site's folder, run: python -m http.server") : "" });
