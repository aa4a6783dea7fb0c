"""A Streamlit page without a browser, for the load benchmark."""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from tools.harness import Server

_PATIENCE_SECONDS = 900


class PageClient:
    """`drawn` holds the elements of the last run, as text."""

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
            element = answer.delta.new_element
            self._groups |= {option.content: element.button_group.id for option in element.button_group.options}
            if element.WhichOneof("type") in ("alert", "markdown"):
                self.drawn += f"{element.alert.body}{element.markdown.body}\n"

    def choose(self, label: str) -> None:
        """One option of a segmented control. Returns once the page is drawn."""
        message = BackMsg()
        shown = next(option for option in self._groups if label in option)
        message.rerun_script.widget_states.widgets.add(id=self._groups[shown]).string_array_value.data.append(shown)
        self._run(message)
