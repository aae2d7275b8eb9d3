"""The lines of Python that repeat an analysis without the form."""

from pathlib import Path

from lrlib.data import FILES
from lrlib.data.reading.cells import quantity
from lrlib.labs.your_own_data.analysis import Analysis, HeldOut
from lrlib.labs.your_own_data.choices import Choices, Source, Upload
from lrlib.locale import tr


def recipe(choices: Choices, analysis: Analysis) -> str:
    """Names from the file enter only through repr, so that they can never become code."""
    fit, held_out = f"lrlib.{analysis.fit.__name__}", analysis.held_out
    penalised = analysis.separating is not None or (held_out and held_out.penalised)
    target, options = repr(choices.target), dict(choices.options)
    if any(quantity(name) for name in analysis.classes.tolist() if isinstance(name, str)):
        # Labels such as 1A and 2A would pass for numbers with a unit.
        marked = options.get("categories", [])
        options["categories"] = list(dict.fromkeys([*marked, choices.target]))
    settings = "".join(f", {name}={value!r}" for name, value in options.items())
    counts = "".join(f", {kind}={name!r}" for kind, name in choices.counts.items())
    coding = f"X, y, names, notes = lrlib.read_table(path, {target}, features{counts}{settings})"
    lines = ["import lrlib"]
    if penalised:
        lines += ["from sklearn.preprocessing import StandardScaler"]
    lines += ["", f"path = {location(choices.source)}", f"features = {list(analysis.cases)[:-1]!r}"]
    if analysis.separating is None:
        others = ", ".join(map(repr, [*choices.counts.values(), choices.target]))
        counts = "".join(f", {kind}=frame[{name!r}]" for kind, name in choices.counts.items())
        lines += [
            f"frame = lrlib.read_frame(path, [*features, {others}]{settings}).dropna()",
            f"model = {fit}(frame[features], frame[{target}]{counts})",
            "print(model.summary())",
        ]
    else:
        against_first = "theta" if len(analysis.classes) == 2 else "theta[1:] - theta[0]"
        lines += [
            coding,
            "scaler = StandardScaler().fit(X)",
            f"model = {fit}(scaler.transform(X), y, l2=1 / len(y))  # {tr('penalised')}",
            "theta = lrlib.to_raw_units(model.theta, scaler.mean_, scaler.scale_)",
            f"print(['intercept', *names], {against_first}, sep='\\n')",
        ]
    if held_out:
        lines += scoring(fit, held_out, [] if coding in lines else [coding])
    return "\n".join(lines)


def location(source: Source) -> str:
    if isinstance(source, Upload):
        return f"{source.name!r}  # {tr('put the file beside the notebook')}"
    if Path(source).parent == FILES:
        return f"lrlib.data.FILES / {Path(source).name!r}"
    return repr(str(source))


def scoring(fit: str, held_out: HeldOut, coding: list[str]) -> list[str]:
    splitter = "GroupKFold" if held_out.grouped else "StratifiedKFold"
    lines = [
        "",
        "import numpy as np",
        "from sklearn.metrics import confusion_matrix, log_loss",
        f"from sklearn.model_selection import {splitter}",
        "",
        *coding,
        "y = (y[:, None] == model.classes).argmax(axis=1)",
        "P, base = np.zeros((2, len(y), len(model.classes)))",
    ]
    if held_out.grouped:
        lines += ["groups = np.unique(X, axis=0, return_inverse=True)[1]"]
    split = f"split(X, y{', groups' * held_out.grouped})"
    lines += [
        f"for train, test in {splitter}({held_out.parts}, shuffle=True, random_state=0).{split}:"
    ]
    if held_out.penalised:
        lines += [
            "    Z = StandardScaler().fit(X[train]).transform(X)",
            f"    P[test] = {fit}(Z[train], y[train], l2=1 / len(y)).predict_proba(Z[test])",
        ]
    else:
        lines += [f"    P[test] = {fit}(X[train], y[train]).predict_proba(X[test])"]
    return [
        *lines,
        "    base[test] = np.bincount(y[train]) / len(train)",
        "print(log_loss(y, P), log_loss(y, base), confusion_matrix(y, P.argmax(axis=1)), "
        "sep='\\n')",
    ]
