"""Sets Préau up in .venv, then opens it. With --test, runs the tests instead; other options are passed on."""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(requirements: str) -> None:
    """Needs the network only the first time, and when the requirements change."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installation, une seule fois (1 à 3 minutes)... / Installing, once only (1 to 3 minutes)...", flush=True)
    try:
        if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
            venv.create(ENVIRONMENT, clear=True, symlinks=sys.platform != "win32", with_pip=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(ROOT / requirements)]
        subprocess.run([str(PYTHON), *install], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"{error}\nL'installation a échoué : elle demande Internet et le droit d'écrire dans ce dossier.\n"
            "The installation failed: it needs the internet, and the right to write in this folder."
        )
    stamp.write_bytes(wanted)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Il faut Python 3.11 ou plus récent. / Python 3.11 or newer is needed.")
    testing = "--test" in sys.argv
    options = [option for option in sys.argv[1:] if option != "--test"]
    set_up("requirements-dev.txt" if testing else "requirements.txt")
    try:
        if testing:
            # Three at a time, even on two cores: a browser test mostly waits.
            return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "3", "--dist", "worksteal", *options], cwd=ROOT)
        # The current folder is kept, since paths among the options are relative to it.
        launch = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from preau.command import main; main()"
        return subprocess.call([str(PYTHON), "-c", launch, *options])
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main())
