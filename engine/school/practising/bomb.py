"""The class's bomb, against the clock. Its room holds the lock."""

from engine.activity import Moment
from engine.live.game import Clock
from engine.practice import fuse
from engine.practice.fuse import Round

# The fuse burns only while a teacher's screen asks for it at least this often.
_UNWATCHED_SECONDS = 2


class ClassBomb:
    """`record` is the one that this round has to beat."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._watched_at = clock()
        self._rounds = 0
        self.round = Round()
        self.record = 0

    @property
    def moment(self) -> Moment:
        return {"round": f"{self._rounds}/{self.round.phase}"}

    @property
    def has_beaten_the_record(self) -> bool:
        return self.round.phase == "won" and self.round.right > self.record

    def light(self, children: int, calm: bool, record: int) -> None:
        self.round = fuse.lit(children, calm)
        self.record = record
        self._rounds += 1
        self._watched_at = self._clock()

    def put_out(self) -> None:
        self.round = Round()

    def hear(self, is_right: bool, children: int) -> None:
        if self._clock() - self._watched_at < _UNWATCHED_SECONDS:
            self.round = self.round.answered(is_right, children)

    def watch(self) -> bool:
        """Lets the time pass. Gives whether that ended the round."""
        now, before = self._clock(), self.round
        seconds, self._watched_at = now - self._watched_at, now
        if seconds < _UNWATCHED_SECONDS:
            self.round = before.after(seconds)
        return self.round.phase != before.phase
