"""What only a real process shows: pipes, terminals, encodings, imports and an installed wheel."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
EVENINGS = str(CHECKOUT / "tests" / "examples" / "10-two-evenings.txt")
GJ = [sys.executable, "-m", "genesys_journal_cli"]

pytestmark = pytest.mark.usefixtures("folder")


def ran(*command, **variables):
    return subprocess.run(command, capture_output=True, env=os.environ | variables, check=False)


def on_a_terminal(*words, **variables):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"} | variables
    with subprocess.Popen([*GJ, *words], stdout=terminal, env=environment):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:  # Linux's way of saying that the other end has closed.
            pass
    os.close(screen)
    return shown.decode()


def test_results_and_errors_have_their_own_streams_and_statuses():
    assert ran(*GJ, "init").returncode == 0
    done, refused = ran(*GJ, "do", "player Ana"), ran(*GJ, "do", "charge Ana 9")
    assert (done.returncode, done.stderr, refused.returncode, refused.stdout) == (0, b"", 1, b"")
    assert b"Ana" in done.stdout
    assert refused.stderr.startswith(b"Ana has 3")


def test_a_terminal_gets_styles_unless_no_color_is_set():
    assert "\x1b[1m" in on_a_terminal("--help")
    plain = on_a_terminal("--help", NO_COLOR="1")
    assert "Usage:" in plain
    assert "\x1b" not in plain


def test_a_reader_that_leaves_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*GJ, "--help"], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_a_plain_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*GJ, "--help"], env=os.environ, stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert done.returncode == 1
    assert done.stderr.startswith(b"gj: The answer could not be written")
    assert done.stderr.count(b"\n") == 1


def test_a_console_that_is_not_utf8_gets_lookalikes_and_exact_json():
    text = ran(*GJ, "replay", "-j", EVENINGS, PYTHONIOENCODING="ascii").stdout.decode("ascii")
    assert "Teo 3 -> 2" in text
    assert "?" not in text.replace("sino?", "").replace("tocou?", "")
    data = ran(*GJ, "status", "--json", "-j", EVENINGS, PYTHONIOENCODING="ascii").stdout
    assert "Téo" in json.loads(data)["pcn"]


def test_do_imports_no_other_view(gj):
    gj("init")
    script = (
        "import sys; from genesys_journal_cli.main import run; run(['do', 'note Hi']); print(*sys.modules)"
    )
    modules = set(ran(sys.executable, "-c", script).stdout.decode().split())
    assert "genesys_journal_projections.telling" in modules
    views = {f"genesys_journal_projections.{view}" for view in ("ledger", "recap", "replay", "sheets")}
    assert not modules & {"rich", *views}


def test_the_demo_runs_from_a_wheel_installed_outside_the_checkout(folder):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=CHECKOUT, capture_output=True, check=True)
    environment = folder / "environment"
    venv.create(environment)
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    scripts, (wheel,) = Path(paths["scripts"]), folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", environment, "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", "--no-compile", wheel], check=True)
    # The dependencies are lent. Their folder's own .pth files, which point at the checkout, are not read.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    source = ran(scripts / "python", "-c", "import genesys_journal; print(genesys_journal.__file__)")
    assert source.stdout.decode().startswith(str(environment))
    for program, language, heading in (("genesys-journal", "en", "Audit"), ("gj", "pt-BR", "Auditoria")):
        demo = ran(scripts / program, "demo", "--lang", language)
        assert (demo.returncode, demo.stderr) == (0, b"")
        assert f" {heading} " in demo.stdout.decode()
    assert ran(scripts / "gj", "--version").stdout.startswith(b"genesys-journal 0.")
