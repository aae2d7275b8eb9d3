// The show's own words, in JupyterLab's language. server.py takes them from lrlib's catalogue.

const { lrlibSlides } = JSON.parse(document.getElementById("jupyter-config-data").textContent);

export function tr(message, values = {}) {
  const [language] = document.documentElement.lang.split("-");
  return (lrlibSlides?.[language]?.[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
