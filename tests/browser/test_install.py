"""The app as it is installed, away from this checkout."""

import subprocess
import sys
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click, control, press
from tests.browser.test_tic_tac_boum import phase
from tests.browser.test_voice import do_a_spoken_exercise, lacking_of_the_voice
from tests.browser.test_workshop import downloaded
from tools.harness import ROOT

pytestmark = pytest.mark.long


def test_the_wheel_and_the_git_url_install_and_run_from_any_folder(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()} == {
        "engine",
        "preau",
        "preau-0.1.0.dist-info",
    }
    assert lacking_of_the_voice(zipfile.ZipFile(wheel)) == set()
    environment = tmp_path / "logiciels de l'école"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin" / "python", "-m", "pip", "install", "--quiet"]

    for source in ([wheel], ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"]):
        subprocess.run([*pip, *source], check=True, cwd=tmp_path)
        if visit.server:
            visit.contexts.pop().close()
            visit.server.kill()
        command = [str(environment / "bin" / "preau"), "--no-browser", "--port", "{port}"]
        visit.serve(command, cwd=tmp_path, LC_ALL="C", PYTHONPATH="")
        listening = psutil.Process(visit.server.process.pid).net_connections()
        assert {one.laddr.ip for one in listening if one.status == "LISTEN"} == {"127.0.0.1"}

        page = visit.open("tic_tac_boum")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(252, 249, 243)")
        expect(page.get_by_role("button", name="Lancer la partie")).to_have_css("background-color", "rgb(184, 64, 15)")
        if source == [wheel]:
            page.locator("textarea").fill("Léa\nNoé")
        press(page, "Lancer la partie")
        phase(page, "ready")
        page.wait_for_function("[...document.fonts].some(font => font.family === 'Andika' && font.status === 'loaded')")
        page.keyboard.press("PageDown")
        phase(page, "playing")
        page.goto(f"{visit.server.url}/not_my_turn")
        press(page, "Lancer la partie")
        click(control(page, "start"))
        click(control(page, "end"))
        expect(page.locator(".nmt")).to_have_attribute("data-turn", "2")
        page.goto(f"{visit.server.url}/printing")
        assert downloaded(page, "Télécharger le PDF").startswith(b"%PDF")
        if source == [wheel]:
            do_a_spoken_exercise(page, visit.server.url)
