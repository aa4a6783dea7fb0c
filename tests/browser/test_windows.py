"""The Windows folder, under Wine. Build it first: python -m tools.build_windows"""

import hashlib
import os
import shutil
import subprocess
import threading
import time
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click, control, press, settled, tick, unfold
from tests.browser.test_learning import follow_the_guide
from tests.browser.test_machines import listens
from tests.browser.test_tic_tac_boum import phase
from tests.browser.test_voice import do_a_spoken_exercise, lacking_of_the_voice
from tests.browser.test_workshop import downloaded
from tests.conftest import require
from tests.printing.reading import pages
from tools import build_windows, harness

pytestmark = pytest.mark.long

# Windows 10 has this library, and Debian's Wine 8 has not. It goes into Wine's folder, never into ours.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""


class Wine:
    """Stands in for harness.Server. Python under Wine needs pipes, not files, as its standard streams."""

    def __init__(self, folder):
        self.drive, self.log, self.port = folder / "wine" / "drive_c", folder / "wine.log", harness.free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {name: value for name, value in os.environ.items() if name != "PREAU_DATA"} | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase,vcruntime140,vcruntime140_1,msvcp140=n,b;mscoree,mshtml=",
            "LC_ALL": "C.UTF-8",
        }
        self.log.touch()
        for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
            subprocess.run(["wine", *command], env=self.environment, check=True, capture_output=True)
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library, "-ladvapi32"]
        subprocess.run(compiler, input=RANDOM_BYTES.encode(), check=True)

    def double_click(self, folder, *options):
        command, pipe = ["wine", "cmd", "/c", "Preau.bat", "--no-browser", *options], subprocess.PIPE
        return subprocess.Popen(
            command, cwd=folder, env=self.environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )

    def start(self, folder):
        def keep_its_output():
            for line in self.process.stdout:
                with self.log.open("a", encoding="utf-8") as log:
                    log.write(line.decode(errors="replace"))

        self.process, deadline = self.double_click(folder, "--port", str(self.port)), time.monotonic() + 300
        self.process.stdin.close()
        threading.Thread(target=keep_its_output, daemon=True).start()
        while not listens("127.0.0.1", self.port):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text(encoding="utf-8")
            time.sleep(0.2)

    def kill(self):
        subprocess.run([shutil.which("wineserver") or "/usr/lib/wine/wineserver", "-k"], env=self.environment)


def quit_from(page, wine):
    page.goto(f"{wine.url}/quit")
    page.get_by_role("button", name="Quitter Préau").click()
    expect(page.get_by_text("Préau est fermé")).to_be_visible()
    assert wine.process.wait(120) == 0


def test_the_folder_is_extracted_double_clicked_played_backed_up_and_moved_to_a_stick(visit, tmp_path):
    for program in ("wine", "x86_64-w64-mingw32-gcc"):
        require(program)
    require(build_windows.ZIP.name, build_windows.ZIP.exists())
    assert build_windows.ZIP.stat().st_size < build_windows.MAX_MEGABYTES * 1e6
    checksum = build_windows.ZIP.with_suffix(".zip.sha256").read_text(encoding="utf-8").split()[0]
    assert hashlib.sha256(build_windows.ZIP.read_bytes()).hexdigest() == checksum
    visit.server = wine = Wine(tmp_path)
    documents = wine.drive / "École Jules Vallès" / "Mes documents"
    with zipfile.ZipFile(build_windows.ZIP) as archive:
        assert lacking_of_the_voice(archive) == set()
        archive.extractall(documents)
        archive.extract("Preau/Preau.bat", wine.drive / "Temp1_Preau-windows.zip")
    folder = documents / "Preau"
    listed = (folder / "licences" / "VERSIONS.txt").read_text(encoding="utf-8").splitlines()
    assert len(listed) > 50
    assert [line for line in listed if not any((folder / "licences").glob(f"{line.split()[0]}/*"))] == [
        line for line in listed if line.endswith("blessing")
    ]
    assert (
        b"extraire le ZIP" in wine.double_click(wine.drive / "Temp1_Preau-windows.zip" / "Preau").communicate(b"\n")[0]
    )

    wine.start(folder)
    second = wine.double_click(folder)
    assert f"running already, at {wine.url}".encode() in second.communicate(timeout=120)[0]
    assert second.returncode == 0
    page = visit.open("tic_tac_boum")
    page.locator("textarea").fill("Léa\nNoé")
    unfold(page)
    tick(page, "Images")
    tick(page, "Au clavier")
    page.get_by_label("Manches").fill("1")
    tick(page, "Sans bombe")
    press(page, "Lancer la partie")
    for name in ("begin", "good", "stop", "results"):
        click(control(page, name))
    phase(page, "finished")
    page.goto(f"{wine.url}/not_my_turn")
    press(page, "Apprendre en jouant")
    follow_the_guide(page, "end")
    expect(page.locator(".js-plotly-plot .point").first).to_be_attached()
    page.goto(f"{wine.url}/replay?game=won")
    tick(page, "Le plus rapide")
    expect(page.get_by_text("une victoire au tour")).to_be_visible(timeout=120_000)
    page.goto(f"{wine.url}/printing")
    assert "OpenMoji" in pages(downloaded(page, "Télécharger le PDF"))[0]
    assert page.locator(".entry img").first.evaluate("picture => picture.decode().then(() => true)")
    page.goto(f"{wine.url}/settings")
    backup = downloaded(page, "Tout sauvegarder")
    quit_from(page, wine)
    assert len(list(wine.drive.glob("users/*/AppData/Local/preau/preau.sqlite3"))) == 1

    stick = folder.rename(wine.drive / "Clé USB")
    (stick / "donnees").mkdir()
    wine.start(stick)
    page.goto(f"{wine.url}/settings")
    page.locator("input[type=file]").set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": backup})
    settled(page)
    page.get_by_role("button", name="Restaurer", exact=True).click()
    expect(page.get_by_text("Restauration terminée. 5 ajouts.")).to_be_visible()
    do_a_spoken_exercise(page, wine.url)
    quit_from(page, wine)
    assert (stick / "donnees" / "preau.sqlite3").exists()
