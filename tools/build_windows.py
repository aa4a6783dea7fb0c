"""Builds dist/Preau-windows.zip, which holds Python too. Run: python -m tools.build_windows [--pin]"""

import argparse
import compileall
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path
from py_compile import PycInvalidationMode

ROOT = Path(__file__).resolve().parent.parent
HERE = ROOT / "tools" / "windows"
ZIP = ROOT / "dist" / "Preau-windows.zip"
MAX_MEGABYTES = 160
# Windows stops at 260 letters, which leaves 130 for the folder that it is extracted to.
MAX_PATH = 130
_FOR_WINDOWS = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
_UNUSED = """
    **/__pycache__ **/*.pyi **/*.pyx **/*.pxd **/*.pxi **/*.lib **/*.h **/*.c **/*.cc **/*.cpp **/*.map
    Lib/test Lib/idlelib Lib/tkinter Lib/turtledemo Lib/ensurepip Lib/lib2to3 Lib/venv Lib/pydoc_data Lib/distutils
    DLLs/_test* DLLs/_tkinter* DLLs/*.pdb Lib/site-packages/**/tests Lib/site-packages/bin Lib/site-packages/share
    Lib/site-packages/etc Lib/site-packages/pyarrow/include Lib/site-packages/*/labextension
    Lib/site-packages/pydeck/nbextension Lib/site-packages/streamlit/.agents Lib/site-packages/*/direct_url.json
"""
# What a launch loads comes compiled, since a USB stick is slow to write to and may be read-only.
_COMPILED = "streamlit starlette uvicorn websockets anyio pydantic pydantic_core google click engine preau"


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def _pip(*options: object) -> None:
    _run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *options)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pin(work: Path) -> None:
    """pip reads markers as on this machine, so what only Windows needs is named too."""
    _pip("download", *_FOR_WINDOWS, "--dest", work, "-r", ROOT / "requirements.txt", "colorama", "tzdata")
    lines = ("{}=={}".format(*path.name.split("-")) + f" --hash=sha256:{_digest(path)}" for path in work.glob("*.whl"))
    head = "# Written by: python -m tools.build_windows --pin"
    (HERE / "wheels.txt").write_text("\n".join([head, *sorted(lines, key=str.lower), ""]), encoding="utf-8")


def _interpreter(work: Path, folder: Path) -> list[str]:
    """Gives the name, the version and the licence of each part."""
    source = work / "conda"
    python = folder / "python"
    listed = []
    options = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge", "--no-deps")
    _run("micromamba", "create", "--yes", "--quiet", "--prefix", source, *options, "--file", HERE / "python.txt")
    for name in ("Lib", "DLLs"):
        shutil.copytree(source / name, python / name)
    for path in (*source.glob("*.dll"), source / "python.exe"):
        shutil.copy(path, python)
    for path in (source / "Library" / "bin").glob("*.dll"):
        # Without conda's activation, Windows finds a module's libraries only beside it or beside python.exe.
        if not (python / path.name).exists():
            shutil.copy(path, python / "DLLs")
    for record in sorted((source / "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        texts = Path(package["extracted_package_dir"]) / "info" / "licenses"
        # SQLite is in the public domain, and has no text.
        if package["license"] != "blessing":
            shutil.copytree(texts, folder / "licences" / package["name"])
        listed.append(f"{package['name']} {package['version']}: {package['license']}")
    return listed


def _packages(work: Path, folder: Path) -> list[str]:
    target = folder / "python" / "Lib" / "site-packages"
    listed = []
    into = ("install", *_FOR_WINDOWS, "--no-deps", "--no-compile", "--target", target)
    _pip(*into, "--require-hashes", "-r", HERE / "wheels.txt")
    _pip("wheel", "--no-deps", "--wheel-dir", work, ROOT)
    _pip(*into, "--upgrade", *work.glob("preau-*.whl"))
    for package in sorted(metadata.distributions(path=[str(target)]), key=lambda package: package.name.lower()):
        facts = package.metadata.json
        classified = (line.rpartition(":: ")[2] for line in facts.get("classifier", ()) if line.startswith("License"))
        licence = str(facts.get("license_expression") or next(classified, "") or facts.get("license", ""))
        texts = [file for file in package.files or () if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
        destination = folder / "licences" / package.name
        destination.mkdir(parents=True)
        for number, file in enumerate(file for file in texts if file.suffix != ".py"):
            shutil.copy(target / file, destination / f"{number + 1}-{file.name}")
        if not any(destination.iterdir()):
            # Its wheel names a licence without holding it, so the same text is taken from a neighbour's.
            if "Apache" not in licence:
                sys.exit(f"{package.name} has no licence text.")
            shutil.copy(next(target.glob("packaging-*/licenses/LICENSE.APACHE")), destination)
        listed.append(f"{package.name} {package.version}: {licence.partition(chr(10))[0]}")
    return listed


def _slim(python: Path) -> None:
    packages = python / "Lib" / "site-packages"
    for path in [path for pattern in _UNUSED.split() for path in python.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    for licences in list(packages.glob("*.dist-info/licenses")):
        shutil.rmtree(licences)
    compiled = [(python / "Lib", 0), *((python / "Lib" / name, 1) for name in ("asyncio", "importlib", "email", "re"))]
    for folder, depth in (*compiled, *((packages / name, 20) for name in _COMPILED.split())):
        # A ZIP keeps no exact times, so the compiled files must not depend on them.
        mode = PycInvalidationMode.UNCHECKED_HASH
        compileall.compile_dir(folder, depth, quiet=1, stripdir=str(python), invalidation_mode=mode)


def build(work: Path) -> None:
    folder = work / "Preau"
    listed = _interpreter(work, folder) + _packages(work, folder)
    _slim(folder / "python")
    texts = {
        "licences/VERSIONS.txt": "\n".join(listed),
        "LISEZ-MOI.txt": (HERE / "LISEZ-MOI.txt").read_text(encoding="utf-8"),
        "Preau.bat": (HERE / "Preau.bat").read_text(encoding="utf-8"),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\r\n")
    files = {path.relative_to(work).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    ZIP.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, name)
    size = ZIP.stat().st_size / 1e6
    longest = max(files, key=len)
    print(f"{ZIP}: {size:.0f} MB, {len(files)} files, longest path {len(longest)}")
    if size > MAX_MEGABYTES or len(longest) > MAX_PATH:
        ZIP.unlink()
        sys.exit(f"Past {MAX_MEGABYTES} MB, or a path past {MAX_PATH} letters: {longest}")
    ZIP.with_suffix(".zip.sha256").write_text(f"{_digest(ZIP)}  {ZIP.name}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pin", action="store_true", help="choose today's versions for tools/windows/wheels.txt")
    options = parser.parse_args()
    if sys.version_info[:2] != (3, 11) or not shutil.which("micromamba"):
        sys.exit("This takes Python 3.11, which compiles for the Python inside, and micromamba.")
    with tempfile.TemporaryDirectory() as work:
        if options.pin:
            pin(Path(work))
        else:
            build(Path(work))


if __name__ == "__main__":
    main()
