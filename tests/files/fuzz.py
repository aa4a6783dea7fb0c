"""Feeds spoilt files to a reader under caps on memory and time. Run: python -m tests.files.fuzz READER COUNT"""

import io
import json
import random
import resource
import signal
import sys
import tempfile
import zipfile
from pathlib import Path

from engine import files, notmyturn
from engine.errors import RefusalError
from engine.files import phoneme_sets
from engine.school import School
from engine.store.exchange import restoring
from tests.files.saving import WAYS
from tests.files.test_rosters import LAYOUTS
from tests.files.test_word_lists import LAYOUTS as WORD_LAYOUTS

STORED = Path(__file__).parents[1] / "stored" / "1"
MAX_BYTES, MAX_CPU_SECONDS = 1500 * 2**20, 30
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    99,
    2**70,
    1e308,
    0.5,
    "",
    " ",
    "é" * 300,
    "\ud800",
    "\0",
    "{x}",
    [],
    {},
    [[]],
    [0] * 50,
]
ODD_BYTES = [
    b"\0",
    b'"',
    b";",
    b",",
    b"\n",
    b"\r",
    b"\xff\xfe",
    b"9" * 5000,
    b"+",
    b"-",
    b" ",
    b"\xc2\xb2",
    b"<",
    b"[" * 2000,
]


def spoil_value(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        value = value.copy()
        place = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
        if rng.random() < 0.08:
            del value[place]
        else:
            value[place] = spoil_value(value[place], rng)
        return value
    return rng.choice(ODD_VALUES)


def spoil(data, rng):
    if data.startswith(b"PK") and rng.random() < 0.8:
        out = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
            victim = rng.choice(
                [
                    name
                    for name in old.namelist()
                    if any(part in name for part in ("json", "content", "sheet", "trings"))
                ]
            )
            for name in old.namelist():
                new.writestr(name, spoil(old.read(name), rng) if name == victim else old.read(name))
        return out.getvalue()
    if data.startswith(b"{") and rng.random() < 0.85:
        return json.dumps(spoil_value(json.loads(data), rng)).encode()
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, span = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 5, 60])
        piece = rng.choice(
            [b"", rng.randbytes(1), rng.choice(ODD_BYTES), data[at : at + span] * rng.choice([2, 2, 3000])]
        )
        data = data[:at] + piece + data[at + span :]
    return data


def restore(data):
    with tempfile.TemporaryDirectory() as folder:
        store = School(Path(folder) / "preau.sqlite3")
        try:
            restoring.restore(store, data)
        finally:
            store.database.close()


def saved(*tables):
    return [way(rows) for rows in tables for way in WAYS.values()]


def stored(name):
    return [(STORED / name).read_bytes()]


READERS = {
    "score sheet": (
        notmyturn.load,
        lambda: saved([line.split(",") for line in stored("sheet.csv")[0].decode().splitlines()]),
    ),
    "saved game": (lambda data: notmyturn.load(data).sheet_bytes(), lambda: stored("game.json")),
    "class list": (files.read_roster, lambda: saved(*LAYOUTS.values())),
    "word list": (files.read_word_list, lambda: saved(*WORD_LAYOUTS.values())),
    "scenario": (
        lambda data: notmyturn.new_game(1, scenario=notmyturn.load_scenario(data)).play()._repr_svg_(),
        lambda: stored("scenario.json"),
    ),
    "phoneme set": (phoneme_sets.read, lambda: stored("set.json")),
    "backup": (restore, lambda: stored("backup.zip")),
}


def main(name, count):
    read, samples = READERS[name][0], READERS[name][1]()
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    refused = 0
    for seed in range(count):
        rng = random.Random(seed)
        data = spoil(rng.choice(samples), rng)
        # The signal's default is to end the process.
        signal.setitimer(signal.ITIMER_VIRTUAL, MAX_CPU_SECONDS)
        try:
            read(data)
        except RefusalError as refusal:
            assert not isinstance(refusal.__cause__, MemoryError), seed
            assert refusal.phrase.fr.encode(), seed
            refused += 1
        except BaseException as error:
            error.add_note(f"seed {seed}")
            raise
    print(count - refused, refused)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
