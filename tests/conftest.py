import copy
import json
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, Phase, settings

import raggen
from raggen.cli import main
from raggen.content.packs import built_in
from raggen.editing.recompute import whole_adventure
from raggen.rules import chase_odds, sampling
from raggen.rules.fight import odds

from common import table_of

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],  # shrinking a seed takes minutes, and tells nothing
)
settings.load_profile("seeded")


def pytest_sessionstart():
    """A compiled module hides its source, so an edit since the build would go untested."""
    for compiled in Path(raggen.__file__).parent.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
        source = compiled.with_name(f"{compiled.name.partition('.')[0]}.py")
        if source.exists() and source.stat().st_mtime > compiled.stat().st_mtime:
            pytest.exit(f"{source} is newer than its compiled form. Run: make test")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def book():
    return built_in().book


@pytest.fixture(scope="session")
def _adventure():
    return raggen.generate("adventure", seed="edit", scheme="singing-bridge", hours=4, region="britain")


@pytest.fixture
def adventure(_adventure):
    return copy.deepcopy(_adventure)


@pytest.fixture
def rough_odds(monkeypatch):
    """For tests that make many documents and look at no odds, which are most of the cost of making one."""
    for name, value in {"Z": 0, "LEAST_TRIALS": 30, "BATCH": 15}.items():
        monkeypatch.setattr(sampling, name, value)
    cached = {odds: "estimate estimate_loss rough_victory", chase_odds: "estimate", whole_adventure: "_odds"}
    for module, names in cached.items():
        for name in names.split():  # so that no rough figure is left for another test
            monkeypatch.setattr(module, name, cache(getattr(module, name).__wrapped__))


@pytest.fixture
def tables(monkeypatch):
    """Changes the built-in tables for one test: `tables(Scheme, rows)`."""

    def tables(row_type, rows):
        monkeypatch.setitem(built_in()._tables, row_type, table_of(row_type, rows))

    return tables


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def pack(tmp_path):
    """Writes a pack from a map of relative paths to JSON data."""

    def pack(files, name="pack"):
        for path, data in files.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return str(tmp_path / name)

    return pack
