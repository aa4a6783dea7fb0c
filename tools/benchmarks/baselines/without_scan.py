"""The `streamlit` command, less the search for component packages that Préau skips too."""

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.web.cli import main

setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)  # noqa: B010
main()
