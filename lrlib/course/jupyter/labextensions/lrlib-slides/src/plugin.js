// The ways to start a show: the Present button, Resume, and ?present in the address.

import { Show } from "./show.js";
import { tr } from "./words.js";

// One lesson of a plan: "notebooks/01_sigmoid.ipynb", or with some sections, "….ipynb:0,1,4".
function readPart(text) {
  const [, path, sections] = text.match(/^(.*?)(?::([\d,]+))?$/);
  return { path, sections: sections?.split(",").map(Number) };
}

export function activate(app, query) {
  let show;
  const notebook = () => (app.shell.currentWidget?.content?.notebookConfig ? app.shell.currentWidget : null);
  function present(parts) {
    show?.leave();
    show = new Show(app, parts);
    return show.enter();
  }
  app.commands.addCommand("lrlib:present", {
    label: () => tr("Present"),
    caption: () => tr("Run this notebook and show it as slides"),
    isEnabled: () => notebook() !== null,
    execute: () => present([{ path: notebook().context.path, panel: notebook() }]),
  });
  app.commands.addCommand("lrlib:resume", {
    label: () => tr("Resume Presenting"),
    isEnabled: () => show !== undefined,
    execute: () => show.enter(),
  });
  app.shell.currentChanged?.connect(() => app.commands.notifyCommandChanged("lrlib:present"));
  if (query.has("present")) {
    app.restored.then(async () => {
      if (query.get("present")) return present(query.getAll("present").map(readPart));
      while (!notebook()) await new Promise(requestAnimationFrame);
      return app.commands.execute("lrlib:present");
    });
  }
}
