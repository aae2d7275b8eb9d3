// Buttons that send the chosen file to the kernel, and that have it read again.

export default {
  render({ model, el }) {
    const words = model.get("words");
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = (textContent, name, onclick) => {
      const className = `jupyter-button widget-button ${name}`;
      return Object.assign(document.createElement("button"), { textContent, className, onclick });
    };
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      // Jupyter drops the connection on a message over 10 MiB, so a larger file is only named.
      const buffers = file.size > model.get("limit") ? [] : [await file.arrayBuffer()];
      model.send({ name: file.name, size: file.size }, undefined, buffers);
      input.value = ""; // so that the same file can be chosen again once it is mended
    };
    // A browser may not reopen a file that has changed, so an upload has to be chosen again.
    const again = () => (model.get("uploaded") ? input.click() : model.send({}));
    el.append(
      input,
      button(words.upload, "lrlib-upload", () => input.click()),
      button(words.again, "", again),
    );
  },
};
