import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the other core has tests of its own

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


def pytest_collection_finish():
    """Every module is imported by now. The garbage collector need not go through them again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def theme_is_read_once(tmp_path_factory):
    """For each site, MkDocs would compile the theme and look through its 14,000 icons, none of which it copies."""
    import jinja2
    from mkdocs.theme import Theme

    compiled = jinja2.FileSystemBytecodeCache(tmp_path_factory.mktemp("compiled"))
    get_env, listed = Theme.get_env, {}

    def get_quicker_env(theme):
        env, folders = get_env(theme), tuple(theme.dirs)
        if folders not in listed:
            listed[folders] = [name for name in env.list_templates() if not name.startswith(".icons/")]
        env.bytecode_cache, env.loader.list_templates = compiled, listed[folders].copy
        return env

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Theme, "get_env", get_quicker_env)
        yield


def lacking(what):
    """Users may lack reference data or a program; CI may not."""
    (pytest.fail if os.environ.get("BENCH_TESTS_MAY_NOT_SKIP") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        lacking("the public reference data in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def program():
    return lambda name: shutil.which(name) or lacking(f"the program {name}")


@pytest.fixture(scope="session")
def typesetter():
    from bench.errors import InputError
    from bench.questions.typesetting import Typesetter

    try:
        return Typesetter()
    except InputError:
        lacking("a CJK font")


@pytest.fixture(autouse=True)
def no_dotenv_from_other_tests():
    from bench.environment import own_dotenv

    with own_dotenv():
        yield


@pytest.fixture
def world(tmp_path, capfd, monkeypatch):
    from bench.demo.server import serving
    from tests.harness import World

    before = os.environ.copy()
    for name in [name for name in os.environ if name.startswith(("GITHUB_", "BENCH_SEAL"))]:
        del os.environ[name]
    made = World(tmp_path, capfd, monkeypatch)
    with serving(made.reply) as made.url:
        yield made
    os.environ.clear()
    os.environ.update(before)
    assert not [each for each in made.ended if each.is_unnoticed_failure]
    assert not made.changed_verdicts


@pytest.fixture
def product(world):
    from tests.product import Product

    return Product(world)
