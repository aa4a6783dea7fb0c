"""Data that an earlier release left in the private folder of the Microsoft Store's Python."""

import os
import shutil
from pathlib import Path

from engine.store import folder
from engine.texts import Phrase, phrase


def left_behind() -> list[Path]:
    """Other data folders of this user, the latest first. A folder that was chosen by hand has none."""
    if os.environ.get("PREAU_DATA"):
        return []
    usual = folder.usual_folder()
    private = usual.parent.glob("Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/preau")
    found = [
        data_folder
        for data_folder in (*private, usual)
        if data_folder != folder.data_folder() and (data_folder / folder.FILE_NAME).exists()
    ]
    return sorted(found, key=lambda data_folder: -(data_folder / folder.FILE_NAME).stat().st_mtime)


def _move(old: Path, new: Path) -> None:
    """The database goes last, so that a move that is cut short is simply made again."""

    def ignored(directory: str, _names: list[str]) -> list[str]:
        return [folder.FILE_NAME] if Path(directory) == old else []

    shutil.copytree(old, new, ignore=ignored, dirs_exist_ok=True)
    partial = Path(shutil.copy2(old / folder.FILE_NAME, new / "moving.partial"))
    partial.replace(new / folder.FILE_NAME)
    shutil.rmtree(old, ignore_errors=True)


def recover() -> list[Phrase]:
    """Moves the latest, if there is no data here yet. Gives what to tell the user."""
    here = folder.data_folder()
    notes = []
    if (found := left_behind()) and not (here / folder.FILE_NAME).exists():
        try:
            _move(found[0], here)
            notes.append(phrase("settings.moved", old=found[0], new=here))
        except OSError:
            folder.remove(here / folder.FILE_NAME)
    return notes + [phrase("settings.stranded", path=data_folder / folder.FILE_NAME) for data_folder in left_behind()]
