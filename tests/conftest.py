import os
import tempfile
from pathlib import Path

import pytest

from lrlib import set_language
from tests.jupyter import CHROMIUM, chromium, running_jupyterlab

STRICT_WARNINGS = """
import warnings
def _be_strict(_, simplefilter=warnings.simplefilter):
    for kind in (DeprecationWarning, FutureWarning, RuntimeWarning):
        simplefilter("error", kind)
get_ipython().events.register("pre_run_cell", _be_strict)
"""


def pytest_configure(config):
    """Applies to every kernel that a test starts, but not to the kernel's own start-up."""
    profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(profile.cleanup)
    startup = Path(profile.name, "profile_default/startup")
    startup.mkdir(parents=True)
    (startup / "strict.py").write_text(STRICT_WARNINGS)
    os.environ["IPYTHONDIR"] = profile.name


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def chinese():
    set_language("zh")
    yield
    set_language("en")


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH, so nothing can be tested in a browser")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def jupyterlab(browser, tmp_path_factory):
    with running_jupyterlab(browser, tmp_path_factory.mktemp("jupyterlab")) as server:
        yield server


@pytest.fixture
def lesson(jupyterlab):
    """Opens a copy of a saved lesson in the browser: lesson("06_newton")."""
    yield jupyterlab.open
    jupyterlab.close_all()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything installed, so there a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
