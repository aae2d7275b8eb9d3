"""Saves each lab as its still. A saved reference to a live widget would reopen as an error."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the labs' widget references. Cells, answers and other people's widgets are untouched."""
    outputs = [out for cell in notebook.get("cells", []) for out in cell.get("outputs", [])]
    labs = [out for out in outputs if "lrlib" in out.get("metadata", {})]
    for output in labs:
        output["data"].pop(WIDGET, None)
    if labs and not any(WIDGET in out.get("data", {}) for out in outputs):
        notebook["metadata"].pop("widgets", None)
