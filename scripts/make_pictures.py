"""Takes the README's pictures, of a fictional evening. It needs the tests' dependencies and Chromium."""

import io
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
EVENINGS = {
    ("mesa/table.png", "mesa/forms.png"): """contract language en
        campaign The Salt Road
        contract vitality Health
        player Ana, Ben
        character Iara of Ana -- a ferrywoman who owes the river
        skill Iara: Rowing Good, Harpoon Decent, Dodge Fair
        predicate Iara: "Never turns back" 2
        minutia Iara: Health Decent, Strength Good
        character Bram of Ben -- the last lamplighter
        skill Bram: Wrestling Good, Dodge Mediocre
        minutia Bram: Health Fair, Strength Decent
        npc Wisp x3: Health Poor, Burn Good, Damage Fair
        session 2026-03-14 The ford
        scene Lights on the water
        note Three lights rise from the reeds.
        attack Iara.Harpoon on Wisp1 vs Fair evoke Iara."Never turns back" +1 dice +0-0
        take Wisp1
        attack Wisp2.Burn on Bram vs Fair dice 0+00 -- dives at the lamp""",
    ("pt-BR/mesa.png", "pt-BR/formularios.png"): """contrato idioma pt-BR
        campanha A Estrada do Sal
        contrato vitalidade Saúde
        jogador Ana, Ben
        personagem Iara de Ana -- barqueira em dívida com o rio
        habilidade Iara: Remo Bom, Arpão Decente, Esquiva Razoável
        predicado Iara: "Nunca volto atrás" 2
        minúcia Iara: Saúde Decente, Força Boa
        personagem Bento de Ben -- o último acendedor de lampiões
        habilidade Bento: Briga Boa, Esquiva Medíocre
        minúcia Bento: Saúde Razoável, Força Decente
        pnj Boitatá x3: Saúde Ruim, Chama Boa, Dano Razoável
        sessão 2026-03-14 O vau
        cena Luzes na água
        nota Três luzes sobem dos juncos.
        ataque Iara.Arpão em Boitatá1 contra Razoável evocar Iara."Nunca volto atrás" +1 dados +0-0
        sofrer Boitatá1
        ataque Boitatá2.Chama em Bento contra Razoável dados 0+00 -- mergulha no lampião""",
}


def save(path: Path, shots: list[bytes]) -> None:
    """Side by side, at one height."""
    parts = [Image.open(io.BytesIO(shot)) for shot in shots]
    whole, left = Image.new("RGB", (sum(it.width + 16 for it in parts) - 16, parts[0].height), "white"), 0
    for part in parts:
        whole.paste(part, (left, 0))
        left += part.width + 16
    whole.quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


def opened(browser: Browser, link: str, width: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": 700}, reduced_motion="reduce")
    page.goto(link)
    page.wait_for_selector("#story .entry")
    return page


def of_forms(page: Page) -> list[bytes]:
    def shot(seen: str) -> bytes:
        page.wait_for_selector(seen)
        taken = page.screenshot()
        page.keyboard.press("Escape")
        return taken

    page.click("a[href='#cast']")
    page.locator(".sheet .row button", has_text="R").first.click()
    page.locator(".ladder button").nth(7).click()
    shots = [shot(".foreseen b")]
    page.click(".finding [data-form=sheet]")
    page.fill("#field-name", "Nico")
    page.select_option("#field-level", index=7)
    shots.append(shot(".builder .sheet"))
    page.click("#bar [data-form=end]")
    page.click("#asking .primary")
    return [*shots, shot("#reading .short")]


def main() -> None:
    sys.path.append(str(ROOT / "tests"))
    from serving import Served

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for (table, forms), campaign in EVENINGS.items():
            with TemporaryDirectory() as folder, Served(Path(folder), campaign=campaign) as served:
                pages = [
                    opened(browser, served.links[who], width) for who, width in (("Mesa", 1240), ("Ben", 360))
                ]
                save(ROOT / "docs" / table, [page.screenshot() for page in pages])
                save(ROOT / "docs" / forms, of_forms(opened(browser, served.links["Mesa"], 480)))


if __name__ == "__main__":
    main()
