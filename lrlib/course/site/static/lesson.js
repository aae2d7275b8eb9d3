// Opens the notebook in the page's address, and runs it.

let saveWork = async () => {};

// One notebook to a page: each has a Python of its own, and a tablet has room for few.
async function go(url) {
  await saveWork();
  if (url) location.assign(url);
  else location.reload();
}
// The address names this page's notebook, for Back and for bookmarks. JupyterLab would rewrite it.
history.pushState = () => {};
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function addButtons(contents, panel) {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = async () => {
    await saveWork();
    const path = await upload(contents, picker.files[0]);
    picker.value = "";
    if (path) location.assign(addressOf(path));
  };
  if (panel) button(tr("Download"), () => download(panel));
  button(tr("Open a notebook"), () => picker.click());
  if (panel?.context.path in EDITIONS) {
    button(tr("Start afresh"), async () => {
      if (!confirm(tr("Start this lesson afresh? Your work on it will be kept as a copy, in the file list on the left."))) return;
      await saveWork();
      await setAside(contents, panel.context.path);
      location.reload();
    });
  }
  button(tr("All lessons"), () => go(LANGUAGE.front));
}

// Cell by cell, so that each still stays until its lab is ready, and a wrong answer stops nothing.
async function run({ content, sessionContext }) {
  show({ busy: STARTING });
  await sessionContext.ready;
  await sessionContext.session.kernel.info;
  const cells = content.widgets.filter((cell) => cell.model.type === "code");
  for (const [k, cell] of cells.entries()) {
    if (named("failed")) break;
    show({ busy: tr("Running cell {k} of {n}…", { k: k + 1, n: cells.length }) });
    // This rejects if the learner runs or deletes the cell meanwhile.
    await cell.constructor.execute(cell, sessionContext).catch(console.warn);
  }
}

async function start(app, path) {
  const { contents } = app.serviceManager;
  savePortably(contents);
  await app.restored;
  app.shell.collapseLeft();
  const found = await contents.get(path, { content: true }).catch(() => null);
  if (found?.type !== "notebook") {
    addButtons(contents);
    if (path in EDITIONS) return note(path, "failed");
    return show({ trouble: tr("There is no notebook called {path} in the course or in this browser.", { path }) });
  }
  const panel = await app.commands.execute("docmanager:open", { path });
  panel.addClass("lrlib-running"); // or a slide show would run the cells a second time
  await panel.context.ready;
  app.commands.execute("filebrowser:go-to-path", { path, dontShowBrowser: true }); // uploads land beside it
  saveWork = saveEdits(panel);
  addButtons(contents, panel);
  panel.context.pathChanged.connect((_, renamed) => history.replaceState(null, "", addressOf(renamed)));
  app.shell.currentChanged.connect((_, { newValue: other }) => {
    if (!other?.content?.notebookConfig || other.context === panel.context) return;
    setTimeout(() => go(addressOf(other.context.path) + (other.hasClass("lrlib-show") ? "&present" : "")));
  });
  const edition = panel.model.getMetadata("lrlib")?.edition;
  if (edition && path in EDITIONS && edition !== EDITIONS[path]) {
    now.idle = tr("This is your saved copy, and the course has a newer one. Start afresh to get it; yours is kept too.");
  }
  await panel.revealed;
  const wanted = panel.content.widgets.findIndex((cell) => cell.model.id === address.get("cell"));
  if (wanted >= 0) {
    panel.content.activeCellIndex = wanted; // scrollToCell would also start to edit it
    panel.content.scrollToItem(wanted, "start");
  }
  await run(panel);
  panel.removeClass("lrlib-running");
  show({ busy: "" });
}

// JupyterLite announces itself by setting this, just before it starts.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    start(app, lessonPath);
  },
});
