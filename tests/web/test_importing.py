"""The Mesa drops a file or a folder on her page, sees what it would record, and says yes."""

import pytest
from playwright.sync_api import expect

from genesys_journal import Journal

CAST = "Name,Player,Rowing\nZefa,Dora,Good\nRui,,Poor\n"


def cast_in(served, view):
    with Journal.open(served.path) as journal:
        return {owner.name for owner in journal.read(view).state.owners.values()}


def drop(mesa, path):
    """She lets go just as the pointer crosses from the page's heading to what lies below."""
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    browser = mesa.page.context.new_cdp_session(mesa.page)
    for step, y in (("dragEnter", 20), ("dragOver", 20), ("drop", 200)):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 150, "y": y, "data": data})
    return mesa


def test_sheets_and_notes_are_shown_first_and_can_be_undone(sit_at, served, tmp_path):
    mesa, before = sit_at(served.links["Mesa"]), cast_in(served, "mesa")
    (cast := tmp_path / "cast.csv").write_text(CAST.replace("Poor", "Pour"))
    drop(mesa.go_to("Preparation"), cast).sees("from cast.csv: 1 cell", "#reading").sees(
        "row 3, column C", "#reading"
    )
    cast.write_text(CAST)
    with mesa.press("Close", "#reading").page.expect_file_chooser() as chooser:
        mesa.press("Choose a file")
    chooser.value.set_files(cast)
    mesa.sees("Rui, in secret", "#reading").is_accessible()
    assert cast_in(served, "mesa") == before
    mesa.page.get_by_label("Players may see").check()
    mesa.sees("Rui: Rowing Poor", "#reading").press("Record all this").sees("Imported.", "#answer")
    assert cast_in(served, "players") >= {"Zefa", "Rui"}
    drop(mesa, cast).sees("Nothing in it is new", "#reading")
    expect(mesa.page.locator("#import")).to_have_count(0)

    (tmp_path / "vault/NPCs").mkdir(parents=True)
    (tmp_path / "vault/NPCs/Rui.md").write_text("Owes <b>the</b> ferryman.")
    drop(mesa.press("Close", "#reading"), tmp_path / "vault").sees("Rui: Owes the ferryman.", "#reading")
    mesa.press("Record all this").sees("Owes the ferryman", "#told")
    mesa.press("Undo", "#undo")
    expect(mesa.page.locator("#told")).not_to_contain_text("Owes the ferryman")


@pytest.mark.parametrize(
    ("seat", "name", "status"), [("Ana", "a.md", 403), ("Mesa", "../a.md", 400), ("Mesa", "C:/a.md", 400)]
)
def test_only_the_mesa_imports_and_only_from_what_she_sends(untouched, seat, name, status):
    body = f'--x\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\nHi\r\n--x--\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    assert untouched.ask(seat, "import?record=yes", body.encode(), headers)[0] == status
