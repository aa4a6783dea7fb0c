"""A Streamlit page without a browser, for the load benchmark."""

import json
from typing import Any, NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from tools.harness import Server

_PATIENCE_SECONDS = 900


class Board(NamedTuple):
    widget: str
    fragment: str
    data: dict[str, Any]


class PageClient:
    """`drawn` holds the elements of the last run, as text, and `boards` the components, by module."""

    def __init__(self, server: Server, page: str, cookie: str) -> None:
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        protocols = [Subprotocol("streamlit")]
        self.socket = connect(
            address,
            proxy=None,
            legacy=True,
            max_size=None,
            subprotocols=protocols,
            additional_headers={"Cookie": cookie},
        )
        self._page = page
        self._groups = dict[str, str]()
        self._page_hash = ""
        self.boards = dict[str, Board]()
        self.drawn = ""
        self._run(BackMsg())

    def _run(self, message: BackMsg) -> None:
        message.rerun_script.page_name = self._page
        self.socket.send(message.SerializeToString())
        self.drawn = ""
        while True:
            answer = ForwardMsg.FromString(self.socket.recv(_PATIENCE_SECONDS, decode=False))
            if answer.WhichOneof("type") == "script_finished":
                return
            self._page_hash = answer.navigation.page_script_hash or self._page_hash
            element = answer.delta.new_element
            if element.WhichOneof("type") == "bidi_component":
                data = json.loads(element.bidi_component.bytes)
                self.boards[data["module"]] = Board(element.bidi_component.id, answer.delta.fragment_id, data)
            self._groups |= {option.content: element.button_group.id for option in element.button_group.options}
            if element.WhichOneof("type") in ("alert", "markdown"):
                self.drawn += f"{element.alert.body}{element.markdown.body}\n"

    def send(self, module: str, event: dict[str, object]) -> None:
        """One event from a board, as web/bridge.js sends it. Returns once its fragment is drawn."""
        board = self.boards[module]
        line = board.data["line"]
        queue = {"client": "benchmark", "nonce": line["nonce"], "events": [[line["acknowledged"] + 1, event]]}
        message = BackMsg()
        message.rerun_script.page_script_hash = self._page_hash
        message.rerun_script.fragment_id = board.fragment
        message.rerun_script.widget_states.widgets.add(id=board.widget, json_value=json.dumps({"queue": queue}))
        self._run(message)

    def choose(self, label: str) -> None:
        """One option of a segmented control. Returns once the page is drawn."""
        message = BackMsg()
        shown = next(option for option in self._groups if label in option)
        message.rerun_script.widget_states.widgets.add(id=self._groups[shown]).string_array_value.data.append(shown)
        self._run(message)
