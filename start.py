"""Sets Préau up in .venv, then opens it. With --test, runs the tests instead; other options are passed on."""

import os
import platform
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)
# Fails if its Python has gone, or if a package that was installed has.
HEALTH = (
    "import sys; from importlib.util import find_spec; "
    "sys.exit(not all(map(find_spec, 'pip streamlit pandas numpy pyarrow plotly pydantic fpdf filelock'.split())))"
)
# What pip prints, and its cause. With no network, pip also finds no version, so the network comes before that.
CAUSES = (
    (r"No space left|Errno 28|WinError 112", "Le disque est plein : il faut 1 Go.", "The disk is full: it takes 1 GB."),
    (
        r"Long Path|WinError 206|too long",
        "Le chemin de ce dossier est trop long : déplacez-le, par exemple dans Documents.",
        "This folder's path is too long: move it, for example into Documents.",
    ),
    (
        r"Permission denied|Access is denied|WinError (5|32)\b|Errno (13|30)\b",
        "Préau ne peut pas écrire dans ce dossier : copiez-le dans vos documents.",
        "Préau cannot write in this folder: copy it into your documents.",
    ),
    (
        r"ensurepip",
        "Ce Python est incomplet : installez le paquet python3-venv.",
        "This Python is incomplete: install the package python3-venv.",
    ),
    (
        r"CERTIFICATE_VERIFY|SSLError|ProxyError",
        "Un proxy ou un filtre bloque pypi.org : essayez depuis un autre réseau.",
        "A proxy or a filter blocks pypi.org: try from another network.",
    ),
    (
        r"Retrying|ConnectionError|timed out|Could not fetch",
        "L'installation demande Internet, et pypi.org ne répond pas.",
        "The installation needs the internet, and pypi.org does not answer.",
    ),
    (
        r"No matching distribution|ResolutionImpossible|not a supported wheel",
        (
            "Une bibliothèque n'existe pas pour ce système ({system}). Il faut un Python 64 bits de python.org, de"
            " 3.11 à 3.13, sous Linux, macOS 12 ou Windows ; sous Windows ARM, prenez sa version x64, ou le dossier"
            " tout prêt."
        ),
        (
            "A library does not exist for this system ({system}). It takes a 64-bit Python from python.org, 3.11 to"
            " 3.13, on Linux, macOS 12 or Windows; on Windows on ARM, take its x64 version, or the ready-made folder."
        ),
    ),
)


def cause(output: str) -> str:
    system = f"Python {platform.python_version()}, {sysconfig.get_platform()} {platform.mac_ver()[0]}".strip()
    found = (f"{french}\n{english}" for pattern, french, english in CAUSES if re.search(pattern, output, re.IGNORECASE))
    unknown = "L'installation a échoué, pour la raison ci-dessus.\nThe installation failed, for the reason above."
    return next(found, unknown).format(system=system)


def is_healthy() -> bool:
    try:
        return subprocess.run([str(PYTHON), "-I", "-c", HEALTH], capture_output=True).returncode == 0
    except OSError:
        return False


def set_up(requirements: str) -> None:
    """Needs the network only the first time, when the requirements change, and to mend a broken environment."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"installed-{requirements}"
    healthy = is_healthy()
    if healthy and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installation, une seule fois (1 à 3 minutes)... / Installing, once only (1 to 3 minutes)...", flush=True)
    # Wheels only: a user's machine has no compiler, and a build that fails hides the true cause.
    install = [
        "-P",
        "-m",
        "pip",
        "install",
        "--disable-pip-version-check",
        "--only-binary",
        ":all:",
        "-r",
        str(ROOT / requirements),
    ]
    try:
        if not healthy:
            venv.create(ENVIRONMENT, clear=True, symlinks=sys.platform != "win32", with_pip=True)
        subprocess.run([str(PYTHON), *install], check=True, capture_output=True, text=True, errors="replace")
        stamp.write_bytes(wanted)
    except (OSError, subprocess.CalledProcessError) as error:
        output = str(getattr(error, "stderr", None) or error)
        sys.exit("\n".join([*output.splitlines()[-4:], "", cause(output)]))


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Il faut Python 3.11 ou plus récent. / Python 3.11 or newer is needed.")
    testing = "--test" in sys.argv
    options = [option for option in sys.argv[1:] if option != "--test"]
    set_up("requirements-dev.txt" if testing else "requirements.txt")
    try:
        if testing:
            workers = ["-n", str(min(4, os.cpu_count() or 2)), "--dist", "worksteal"]
            return subprocess.call([str(PYTHON), "-m", "pytest", *workers, *options], cwd=ROOT)
        # The current folder is kept, since paths among the options are relative to it. -P imports nothing from it.
        launch = f"import sys; sys.path.insert(0, {str(ROOT)!a}); from preau.command import main; main()"
        return subprocess.call([str(PYTHON), "-P", "-c", launch, *options])
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
