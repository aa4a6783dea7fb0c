"""Everything that Préau changes inside Streamlit, or reads from its files. docs/architecture.md says why."""

import logging
import re
from functools import cache
from pathlib import Path

import streamlit
from streamlit import env_util, net_util
from streamlit.commands import page_config
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime import backend_operation_handler
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.session_manager import SessionInfo

from engine.errors import RefusalError

# Each is made to do nothing.
SILENCED = (
    # These ask outside hosts for this machine's address, at start-up and on meeting a foreign origin.
    (net_util, "get_external_ip"),
    (net_util, "get_internal_ip"),
    # At start-up this reads the description of every installed package, to find components. We use none.
    (BidiComponentManager, "discover_and_register_components"),
    # Before the first element, this looks up the file of every loaded module, only to word a warning.
    (env_util, "is_repl"),
)
# Made to take an address as it is. It would load numpy and Pillow, even for an address.
ICON = (page_config, "_get_favicon_string")
INDEX = Path(streamlit.__file__).parent / "static" / "index.html"
INDEX_EDITS = {
    '<html lang="en">': '<html lang="fr">',
    "<title>Streamlit": "<title>Préau",
    "<head>": '<head><script src="preau/web/compat.js"></script><script src="preau/web/base-url.js"></script>',
    # These two must be listening before the first button or field is drawn.
    "</head>": "".join(f'<script type="module" src="preau/web/{name}.js"></script>' for name in ("gestures", "fields"))
    + "</head>",
}
# The kinds of element on the home page. Streamlit fetches the script of each only once the page has asked for one.
FIRST_ELEMENTS = ("BidiComponent", "Button", "ButtonGroup", "Html", "PageLink")
_IMPORT = re.compile(r'(?:from|import)"\./([^"]+\.js)"')

KEPT_SESSIONS = 16
_save = MemorySessionStorage.save


def _save_a_few(storage: MemorySessionStorage, session_info: SessionInfo) -> None:
    """Each session holds three open files, and a Mac allows 256. Streamlit keeps 128 for browsers that may return."""
    _save(storage, session_info)
    for oldest in storage.list()[:-KEPT_SESSIONS]:
        storage.delete(oldest.session.id)
        oldest.session.shutdown()


def release_upload(file_id: str) -> None:
    """Streamlit keeps every uploaded file in memory until its session ends, even once its widget is gone."""
    run = get_script_run_ctx()
    if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        run.uploaded_file_mgr.remove_file(run.session_id, file_id)


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """Streamlit prints a traceback for any download that fails. The page words a refusal instead."""
    error = record.exc_info[1] if record.exc_info else None
    return error is None or not isinstance(error.__cause__, RefusalError)


def apply() -> None:
    for owner, name in SILENCED:
        # Fails, instead of quietly adding an attribute, if Streamlit has renamed it.
        getattr(owner, name)
        setattr(owner, name, lambda *_, **__: None)
    getattr(*ICON)
    setattr(*ICON, str)
    setattr(MemorySessionStorage, _save.__name__, _save_a_few)
    logging.getLogger(backend_operation_handler.__name__).addFilter(_is_no_refusal)


def first_scripts() -> list[str]:
    """Those of FIRST_ELEMENTS and all that they import, less what the index page names already."""
    folder, page = INDEX.parent / "static" / "js", INDEX.read_text(encoding="utf-8")
    names = [path.name for path in folder.iterdir() if path.name.partition(".")[0] in FIRST_ELEMENTS]
    for name in names:
        imported = _IMPORT.findall((folder / name).read_text(encoding="utf-8"))
        names.extend(other for other in dict.fromkeys(imported) if other not in names and other not in page)
    return names


@cache
def index_page() -> str:
    page = INDEX.read_text(encoding="utf-8")
    for old, new in INDEX_EDITS.items():
        page = page.replace(old, new, 1)
    links = (
        f'<link rel="modulepreload" fetchpriority="low" crossorigin href="./static/js/{name}">'
        for name in first_scripts()
    )
    return page.replace("</body>", "".join(links) + "</body>", 1)
