"""Whether a folder is one that another computer may reach. SQLite's write-ahead log is not safe there."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Literal

Sharing = Literal["network", "synced"]

_NETWORK_FILE_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|afs|webdav|davfs\d?|ceph|glusterfs|lustre|ncpfs|vboxsf"
    r"|fuse\.(sshfs|gvfsd-fuse|kio-fuse|rclone|davfs\d?|curlftpfs|smbnetfs|glusterfs|ceph-fuse|s3fs)"
)
# A service's name may be followed by an account's: "OneDrive - École", "Dropbox (Cabinet)", "Nextcloud2".
_SYNCED_NAMES = re.compile(
    r"(OneDrive|Dropbox|Google ?Drive|My Drive|Mon Drive|Shared drives|Drive partagés|iCloud ?Drive|Mobile Documents"
    r"|CloudStorage|Nextcloud|ownCloud|kDrive|pCloud ?Drive|Proton Drive|Synology ?Drive|Seafile|MEGAsync)"
    r"(\d*| ?[-(].*)",
    re.IGNORECASE,
)
# What Dropbox, Google Drive, Syncthing and Nextcloud keep at the top of a folder that they sync, whatever its name.
_SYNC_MARKERS = re.compile(r"\.dropbox\.cache|\.tmp\.driveupload|\.stfolder|\._?sync_\w+\.db")
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveCommercial", "OneDriveConsumer")
_WINDOWS_REMOTE_DRIVE = 4


def sharing(folder: Path) -> Sharing | None:
    """None for a folder that seems to be this computer's alone."""
    folder = folder.resolve()
    if is_windows_share(folder) or _is_on_a_network_drive(folder):
        return "network"
    if _is_synced(folder):
        return "synced"
    return None


def is_windows_share(folder: PurePath) -> bool:
    """A long local path starts with two backslashes too, but its drive ends with a colon or a volume's {id}."""
    return folder.drive.startswith("\\\\") and not folder.drive.endswith((":", "}"))


def _is_on_a_network_drive(folder: Path) -> bool:
    if sys.platform == "win32":
        # psutil would question every drive, and wait for those that are out of reach.
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(folder.anchor) == _WINDOWS_REMOTE_DRIVE)
    import psutil

    try:
        file_systems = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    except OSError:
        return False
    nearest = next((file_systems[place] for place in (folder, *folder.parents) if place in file_systems), "")
    return bool(_NETWORK_FILE_SYSTEMS.fullmatch(nearest))


def _is_synced(folder: Path) -> bool:
    roots = _synced_roots()
    return any(
        place in roots or _SYNCED_NAMES.fullmatch(place.name) or _holds_a_sync_marker(place)
        for place in (folder, *folder.parents)
    )


def _synced_roots() -> list[Path]:
    """Those that the system names: OneDrive's, and a Mac's Desktop and Documents once iCloud has taken them."""
    roots = [Path(os.environ[name]) for name in _ONEDRIVE_VARIABLES if os.environ.get(name)]
    with suppress(OSError, RuntimeError):
        icloud = Path.home() / "Library" / "Mobile Documents" / "com~apple~CloudDocs"
        roots += [Path.home() / name for name in ("Desktop", "Documents") if (icloud / name).is_symlink()]
    return roots


def _holds_a_sync_marker(folder: Path) -> bool:
    try:
        return any(_SYNC_MARKERS.fullmatch(entry.name) for entry in folder.iterdir())
    except OSError:
        return False
