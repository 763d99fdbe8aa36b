"""What keeps the public API small, typed and quick to import. import-linter holds the rest."""

import ast
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

import genesys_journal
import genesys_journal_projections

ROOT = Path(__file__).parents[2]
PACKAGES = [genesys_journal, genesys_journal_projections]


def private_names_used(source):
    """Those that it imports or reads from another object, unless the file itself sets them."""
    nodes = list(ast.walk(ast.parse(source)))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.attr for node in attributes if ast.unparse(node.value) in ("self", "cls")}
    used = {node.attr for node in attributes} - own - {"_asdict", "_fields", "_replace"}
    imports = (node for node in nodes if isinstance(node, ast.ImportFrom) and "genesys" in str(node.module))
    used |= {alias.name for node in imports for alias in node.names}
    return {name for name in used if name.startswith("_") and not name.endswith("__")}


def test_neither_the_program_nor_a_projection_uses_a_private_name():
    found = {
        f"{path.relative_to(ROOT)}: {name}"
        for folder in ("cli", "projections")
        for path in (ROOT / folder).rglob("*.py")
        for name in private_names_used(path.read_bytes())
    }
    assert found == set()


def test_a_private_name_is_noticed():
    source = "from genesys_journal.journal import _receipt\nself._own, journal._timeline, kind.__name__"
    assert private_names_used(source) == {"_receipt", "_timeline"}


@pytest.mark.parametrize("package", PACKAGES)
def test_a_type_checker_finds_each_name_where_it_really_is(package):
    tree = ast.parse(Path(package.__file__).read_bytes())
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    homes = {alias.name: node.module for node in imports for alias in node.names}
    for name in package.__all__:
        assert getattr(package, name) is getattr(import_module(homes[name]), name)


def test_importing_the_packages_loads_no_view_reader_or_driver():
    script = "import sys, genesys_journal, genesys_journal_projections; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    late = (
        "genesys_journal.backups",
        "genesys_journal.journal.importing",
        "genesys_journal.importers.files",
        "psycopg",
    )
    late += ("genesys_journal_projections.", "genesys_journal_cli")
    assert [module for module in done.stdout.split() if module.startswith(late)] == []


def test_the_wheel_says_that_both_packages_are_typed(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        assert {f"{package.__name__}/py.typed" for package in PACKAGES} <= set(archive.namelist())


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, as on Debian 12, such a group may match too much. `(?>(…)*)` does not."""
    found = {
        f"{path.relative_to(ROOT)}: {repeat}"
        for folder in ("genesys_journal", "cli", "projections")
        for path in (ROOT / folder).rglob("*.py")
        for repeat in re.findall(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+", path.read_text(encoding="utf-8"))
    }
    assert found == set()
