"""Renders the clips that are missing from content/voice/clips. It can be stopped, and goes on from there.

    pip install -r requirements-voice.txt
    python -m tools.build_voice [--jobs 2] [kind ...]

A clip is named after its script, so a word whose sounds have changed is missing too. With no kind, the clips that
nothing needs are deleted.
"""

import argparse
import os
from multiprocessing import Pool

from engine import resources
from engine.voice import clips
from tools.voice import inventory, model, rendering


def _render(batch: list[str]) -> int:
    for script, mp3 in rendering.mp3s(batch).items():
        rendering.keep(script, mp3)
    return len(batch)


def _place_in_line(script: str) -> tuple[bool, str]:
    """Words, then sentences. A clip's name is as good as random, so each batch has all sorts of sounds."""
    return rendering.is_a_sentence(script), clips.path_of(script).name


def _delete_all_but(needed: list[str]) -> None:
    unneeded = set(resources.CLIPS.iterdir()) - set(map(clips.path_of, needed))
    for path in unneeded:
        path.unlink()
    print(f"{len(unneeded)} deleted")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kinds", nargs="*", metavar="kind", help=f"among: {', '.join(inventory.KINDS)}")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many cores to use")
    options = parser.parse_args()
    if unknown := set(options.kinds) - set(inventory.KINDS):
        parser.error(f"no such kind: {', '.join(sorted(unknown))}")

    by_kind = (sorted(inventory.scripts_of(kind), key=_place_in_line) for kind in options.kinds or inventory.KINDS)
    needed = list(dict.fromkeys(script for scripts in by_kind for script in scripts))
    missing = [script for script in needed if not clips.path_of(script).exists()]
    print(f"{len(missing)} of {len(needed)} to render", flush=True)
    if missing:
        # Fetched once, before each process would.
        model.halves()
        model.styles()
        done = 0
        with Pool(options.jobs) as pool:
            for count in pool.imap_unordered(_render, rendering.batches(missing)):
                done += count
                print(f"{done} of {len(missing)}", flush=True)
    if not options.kinds:
        _delete_all_but(needed)


if __name__ == "__main__":
    main()
