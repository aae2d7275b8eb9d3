// The page speaks the language of its notebook's folder. The build puts EDITIONS, LANGUAGES and WORDS above this.

const address = new URLSearchParams(location.search);
const lessonPath = address.get("path") ?? Object.keys(EDITIONS)[0];
const addressOf = (path) => `?path=${encodeURIComponent(path).replaceAll("%2F", "/")}`;
const LANGUAGE = LANGUAGES.findLast(({ folder }) => lessonPath.startsWith(folder)) ?? LANGUAGES[0];
const tr = (message, values) => WORDS[LANGUAGE.code][message].replace(/\{(\w+)\}/g, (_, name) => values[name]);
document.documentElement.lang = LANGUAGE.locale.replace("_", "-");

// JupyterLite writes its settings here just before it starts. One app for all languages has one store of work.
const settings = document.getElementById("jupyter-config-data");
new MutationObserver((_, observer) => {
  observer.disconnect();
  const config = { ...JSON.parse(settings.textContent), appName: tr("Logistic regression") };
  config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: LANGUAGE.locale };
  settings.textContent = JSON.stringify(config);
}).observe(settings, { childList: true });

// The same lesson in another language, or that language's first.
function counterpart({ folder }) {
  const same = folder + lessonPath.split("/").pop();
  return same in EDITIONS ? same : Object.keys(EDITIONS).find((path) => path.startsWith(folder));
}

// Where a notebook from outside belongs, so that it never takes the place of another language's lesson.
function folderFor(name, notebook) {
  const [english] = LANGUAGES;
  const stated = LANGUAGES.find(({ code }) => code === notebook.metadata?.lrlib?.language);
  return (stated ?? (english.folder + name in EDITIONS ? english : LANGUAGE)).folder;
}
