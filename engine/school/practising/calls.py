"""Which child each free tablet calls. Its room holds the lock."""

from collections.abc import Callable, Sequence


class Calls:
    def __init__(self, is_awake: Callable[[str], bool]) -> None:
        self._is_awake = is_awake
        self._called: dict[str, int | None] = {}
        # Those who did not come, or walked away. They are called last.
        self._passed_over: list[int] = []

    def __bool__(self) -> bool:
        return bool(self._called)

    def start(self, tablet: str) -> None:
        self._called[tablet] = None

    def stop(self, tablet: str) -> int | None:
        """Gives the child whom it was calling."""
        return self._called.pop(tablet, None)

    def start_afresh(self) -> None:
        self._called = dict.fromkeys(self._called)

    def pass_over(self, child: int) -> None:
        self._passed_over = [*(other for other in self._passed_over if other != child), child]

    def by_tablet(self, waiting: Sequence[int]) -> dict[str, int]:
        """`waiting` have yet to have their turn. A tablet whose child has sat down elsewhere calls the next."""
        in_order = [child for child in waiting if child not in self._passed_over]
        in_order += [child for child in self._passed_over if child in waiting]
        for tablet, child in self._called.items():
            if child not in waiting:
                taken = {other for key, other in self._called.items() if self._is_awake(key)}
                self._called[tablet] = next((other for other in in_order if other not in taken), None)
        return {tablet: child for tablet, child in self._called.items() if child}
