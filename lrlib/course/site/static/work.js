// Keeps a learner's work, in JupyterLite's storage within this browser.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const LOCAL_KERNEL = { display_name: "Python 3 (ipykernel)", language: "python", name: "python3" };

// As saving.py does on a server: a lab is kept as its still, for its widget dies with the kernel.
function portable(notebook) {
  const outputs = notebook.cells.flatMap((cell) => cell.outputs ?? []);
  for (const output of outputs) if (output.metadata?.lrlib) delete output.data[WIDGET];
  // JupyterLite's table of contents fails on Markdown that was saved as a list of lines.
  for (const { data } of outputs) if (data?.["text/markdown"]) data["text/markdown"] = [data["text/markdown"]].flat().join("");
  notebook.metadata = { ...notebook.metadata, kernelspec: LOCAL_KERNEL };
  if (!outputs.some((output) => output.data?.[WIDGET])) delete notebook.metadata.widgets;
  return notebook;
}

function savePortably(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) =>
    save(path, model?.content?.cells ? { ...model, content: portable(structuredClone(model.content)) } : model);
}

// Only an edit makes a copy, so a lesson that was just read and run follows newer builds.
function saveEdits({ context, model }) {
  const written = () =>
    JSON.stringify(Array.from(model.cells, (cell) => {
      const { slideshow, lrlib, tags } = cell.metadata;
      return [cell.type, cell.sharedModel.source, slideshow, lrlib, tags];
    }));
  let [saved, saving, timer] = [written(), Promise.resolve(), undefined];
  async function saveIfEdited() {
    const current = written();
    if (current !== saved) {
      await context.save();
      navigator.storage?.persist();
      saved = current;
    }
    model.dirty = written() !== saved;
  }
  function save() {
    saving = saving.catch(() => {}).then(saveIfEdited);
    saving.catch(() => show({ trouble: tr("This browser could not save your work. Download it now.") }));
    return saving;
  }
  model.contentChanged.connect(() => {
    clearTimeout(timer);
    timer = setTimeout(save, 300);
  });
  document.addEventListener("visibilitychange", save);
  return save;
}

function download({ context, model }) {
  const file = new Blob([JSON.stringify(portable(model.toJSON()), null, 1)], { type: "application/x-ipynb+json" });
  const name = context.path.split("/").pop();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

// Frees a path, and keeps what was there under another name.
async function setAside(contents, path) {
  if (!(await contents.get(path, { content: false }).catch(() => null))) return;
  await contents.copy(path, path.split("/").slice(0, -1).join("/"));
  await contents.delete(path);
}

// A lesson comes back to its own place, where the course's links find it.
async function upload(contents, file) {
  const content = await file.text().then(JSON.parse).catch(() => null);
  if (!Array.isArray(content?.cells)) return show({ trouble: tr("{name} is not a Jupyter notebook.", { name: file.name }) });
  const name = file.name.replace(/(\.ipynb)?(\.json|\.txt)?$/i, ".ipynb").replace(/[%:#?]/g, "_");
  const path = folderFor(name, content) + name;
  await setAside(contents, path);
  await contents.save(path, { type: "notebook", format: "json", content });
  return path;
}
