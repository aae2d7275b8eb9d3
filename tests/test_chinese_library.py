"""What the library and the checker say in Chinese, and that no message can escape translation."""

import ast
import re
from html import unescape
from pkgutil import resolve_name

import numpy as np
import pytest

import lrlib
from lrlib.common.text import width
from lrlib.course.translating.messages import MARKERS, PACKAGE, SHOWN
from lrlib.exercises import catalogue, check, hint, progress, solution
from lrlib.labs.engine.source import code_of, remarks, source
from lrlib.labs.newton import Race
from tests.lessons import NOTEBOOKS, sources
from tests.wrong_answers import ANSWERS, first_half, held_out, second_half, tuned  # noqa: F401

HAN = re.compile("[\u4e00-\u9fff]")
X, y, *_ = lrlib.data.challenger()
BIRDS = lrlib.data.penguins()
LOSS = lrlib.LogLoss(lrlib.add_intercept(X), y)


def assert_chinese(text):
    """Each sentence. Code, and a term's English in brackets, may stay."""
    prose = re.sub("`.*?`|（.*?）", "`", str(text))
    assert HAN.search(prose) and not re.search(r"[A-Za-z]{2,},? [a-z]{2,} [a-z]{2,}", prose), text
    assert not re.search(r"[。：] |[a-z]{2}\.( |$)|\{\w+\}", prose), text


@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize("fit", [lrlib.fit, lrlib.fit_softmax])
def test_a_summary_is_chinese_and_lines_up(fit, l2, chinese):
    model = fit(np.c_[X, X**2], y, l2, ["温度", "square"])
    title, *table, likelihood, note = str(model.summary()).splitlines()
    assert len({len(line.encode("gbk")) for line in table}) == 1  # a byte for each cell
    for line in (title, *table[:2], likelihood, note, repr(model)):
        assert_chinese(line)
    assert model.feature_names == ["温度", "square"]


def test_an_accent_takes_no_room_in_a_summary():
    lines = str(lrlib.fit(X, y, feature_names=["tempe\u0301rature"]).summary()).splitlines()
    assert len(lines[3]) - 1 == len(lines[2]) == width(lines[3])


def test_a_trace_has_a_chinese_reason_and_the_same_status(chinese):
    flat = lrlib.LogLoss(np.ones((23, 2)), y)
    traces = {
        "converged": lrlib.newton(LOSS, [0, 0]),
        "limit": lrlib.newton(LOSS, [0, 0], max_steps=1),
        "singular": lrlib.newton(flat, [0, 0]),
        "diverged": lrlib.gradient_descent(LOSS, [0, 1e308], 1),
    }
    for status, trace in traces.items():
        assert trace.status == status and HAN.search(trace.reason)
        assert_chinese(trace)


REFUSED = {
    "完全分开类别 1 与类别 0": lambda: lrlib.fit([1, 2, 3, 4], [0, 0, 1, 1]),
    "任何一列": lambda: lrlib.fit([[1, 1], [2, 4], [3, 9]], [0, 0, 1]),
    "这几列合起来": lambda: lrlib.fit([[0, 2], [2, 0], [1, 3], [3, 1]], [0, 0, 1, 1]),
    "与其余类别": lambda: lrlib.fit_one_vs_rest([1, 2, 3, 4], list("abcc")),
    "没有一个属于类别 0": lambda: lrlib.fit_formula("y ~ a", {"y": [0, 1, 1], "a": list("ppq")}),
    "多个类别": lambda: lrlib.fit(BIRDS.X, BIRDS.y),
    "trials=": lambda: lrlib.fit(np.arange(300), np.arange(300)),
    "缺失值": lambda: lrlib.fit([1, np.nan, 3], [0, 1, 0]),
    "无穷大": lambda: lrlib.fit([1, np.inf, 3], [0, 1, 0]),
    "实数": lambda: lrlib.fit(np.arange(3).astype("datetime64[D]"), [0, 1, 0]),
    "add_intercept": lambda: lrlib.cost([0, 0], X, y),
    "无从检验": lambda: lrlib.compare(lrlib.fit(X, y), lrlib.fit(X, y)),
    "恰好 1 个特征列": lambda: Race(table=BIRDS),
    "'cost'": lambda: check("cots"),
}


@pytest.mark.parametrize("said", REFUSED, ids=range(len(REFUSED)))
def test_errors_are_chinese(said, chinese):
    with pytest.raises(ValueError, match=said) as caught:
        REFUSED[said]()
    assert_chinese(caught.value)


def test_warnings_are_chinese(chinese):
    from lrlib.estimator import Classifier

    with pytest.warns(UserWarning) as caught:
        lrlib.fit(np.c_[X, X], y)
        Classifier().fit([[1], [2], [3], [4]], [0, 0, 1, 1])
    assert len(caught) == 2
    for warning in caught:
        assert_chinese(warning.message)


def case(label, *values, slow):
    return pytest.param(*values, id=label, marks=[pytest.mark.slow] if slow else [])


def assert_chinese_feedback(feedback):
    assert_chinese(feedback.message.removesuffix(feedback.listing).strip())
    assert not re.search("^(line |It was|expected|yours)|^J = [a-z]+ ", feedback.listing, re.M)


@pytest.mark.parametrize(
    "name", [case(name, name, slow=name == "line_search") for name in catalogue()]
)
def test_an_exercise_is_chinese_with_the_same_diagnoses(name, chinese):
    exercise = catalogue()[name]
    answers = [None, exercise.answer, "?", *(each for _, each in exercise.wrong_answers())]
    verdicts = [check(name, each) for each in answers]
    for feedback in [*verdicts, *(hint(name) for _ in exercise.hints), solution(name), progress()]:
        assert_chinese_feedback(feedback)
    assert not remarks(solution(name).listing), "a solution's docstring would stay English"
    lrlib.set_language("en")
    english = [check(name, each) for each in answers]
    assert [(f.kind, f.diagnosis) for f in verdicts] == [(f.kind, f.diagnosis) for f in english]


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"),
    [case(each[1].__name__, *each, slow=k >= 15) for k, each in enumerate(ANSWERS)],
)
def test_answers_from_public_posts_get_the_same_diagnosis(name, answer, diagnosis, chinese):
    feedback = check(name, answer)
    assert feedback.diagnosis == diagnosis
    assert_chinese_feedback(feedback)


def test_the_definitions_that_lessons_show_are_gathered():
    code = "\n".join(cell for name in NOTEBOOKS for cell in sources(name, "code"))
    shown = ", ".join(re.findall(r"\bsource\((.*?)\)", code)).split(", ")
    gathered = [name for names in SHOWN.values() for name in names]
    assert {each.split(".")[-1] for each in shown} == {each.split(".")[-1] for each in gathered}


def bare(code):
    for token in remarks(code):
        code = code.replace(token.string, "")
    return code.strip()


@pytest.mark.parametrize("module", SHOWN)
def test_shown_source_has_chinese_remarks_and_the_same_code(module, chinese):
    definitions = [resolve_name(f"{module}:{name}") for name in SHOWN[module]]
    shown = unescape(re.sub("<.*?>", "", source(*definitions).data))
    assert bare(shown) == bare(code_of(*definitions))
    assert len(remarks(shown)) == len(remarks(code_of(*definitions))) > 0
    assert all(map(HAN.search, remarks(shown).values()))


def called(node):
    return ast.unparse(node.func).split(".")[-1] if isinstance(node, ast.Call) else ""


def literals(node, scope, followed):
    """The untranslated text in an expression, and in what the scope assigns to its variables."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Name) and node.id not in followed:
        followed.add(node.id)
        for each in ast.walk(scope):
            targets = getattr(each, "targets", [getattr(each, "target", None)])
            if node.id in [getattr(name, "id", "") for name in targets] and getattr(
                each, "value", 0
            ):
                yield from literals(each.value, scope, followed)
    elif called(node) not in MARKERS and not isinstance(node, ast.comprehension):
        for part in ast.iter_child_nodes(node):
            yield from literals(part, scope, followed)


def untranslated(code):
    tree = ast.parse(code)
    return {
        text
        for top in tree.body
        for scope in (top.body if isinstance(top, ast.ClassDef) else [top])
        for node in ast.walk(scope)
        if isinstance(node, ast.Raise) or called(node) in ("warn", "Slip", "Feedback", "stop")
        for text in literals(node, scope, set())
        if re.search("[A-Za-z]{2} | [A-Za-z]{2}", text)
    }


@pytest.mark.parametrize(
    "line",
    [
        'raise ValueError(f"{x} is wrong.")',
        'warnings.warn(tr("Fine.") + " Not this.")',
        'words = "Too large."; return Slip("size", words)',
    ],
)
def test_the_search_finds_a_bare_message(line):
    assert untranslated(f"def f(x): {line}")


def test_no_error_warning_or_diagnosis_is_bare_english():
    files = (path for path in PACKAGE.rglob("*.py") if PACKAGE / "course" not in path.parents)
    found = {path: untranslated(path.read_text("utf-8")) for path in files}
    assert not [f"{path}: {text}" for path, texts in found.items() for text in texts]
