"""Says a script with Kokoro.

At the start of an utterance the model adds a short vowel, which makes p, t, k, f and ch sound voiced. So every script
follows a few other words and a pause, and is cut out in that pause. The model is run in two halves: the first times the
whole utterance, and the second, which is the slow one, makes the sound of the part that is kept.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import onnxruntime

from tools.voice import model
from tools.voice.audio import Said, Samples

_SAMPLES_IN_A_FRAME = 600
# The colon's speed: it then lasts about a quarter of a second, and ends in silence.
_PAUSE_SPEED = 0.18
# A word's first sound starts about two frames before the space in front of it. Cut at its own token, "chat" has no ch.
_FRAMES_BEFORE_THE_SPACE = 6
_FEWEST_FRAMES_ALONE = 600
_EVERY_KIND_OF_SOUND = "lə pəti ʃa ɡʁi ʒu dɑ̃ la mɛzɔ̃ avɛk sɛ̃ buʃɔ̃ də ljɛʒ."
_VOWEL = re.compile("[aeiouyøœəɛɔɑ]")
# These take no stress inside a sentence.
_SMALL_WORDS = re.compile(
    "(?:[lsmtdʒkn]ə|[lmts]a|[ldsmt]ez?|dy|œ̃n?|yn|a|e|oz?|ɑ̃n?|[mts]?ɔ̃n?|[iɛ]lz?|ty|[nv]uz?|[sn]?ɛt?|ki|dɑ̃z?|syʁ|puʁ)"
)


class Way(NamedTuple):
    """`lead` is what is said first. `first_speed` is that of the script's first sound."""

    lead: str
    speed: float
    first_speed: float


class _Timed(NamedTuple):
    """What the first half gives of one script."""

    features: Samples
    pitch: Samples
    energy: Samples
    style: Samples
    first_token: int

    @property
    def frames(self) -> int:
        return int(self.features.shape[-1])


# The first is the usual one. tools/check_voice.py tries the others on a word that is not told from its partner.
WAYS = (
    Way("ekʁˈi lə mˈo", 0.8, 0.85),
    Way("ʁepˈɛt apʁˈɛ mwˈa", 0.72, 0.65),
    Way("ilz ˈɔ̃ tˈus dˈi", 0.95, 0.75),
)
# A little over four syllables a second.
FOR_SENTENCES = Way("ekˈut la fʁˈaz", 0.74, 0.85)


def _as_trained(script: str) -> str:
    """With ˈ before the last vowel of each word that is stressed. The model has met neither ɥ nor a stressed ə."""
    words = script.split()
    for place, word in enumerate(words):
        vowels = list(_VOWEL.finditer(word))
        is_last = place == len(words) - 1
        if vowels and (is_last or not _SMALL_WORDS.fullmatch(word)):
            words[place] = f"{word[: vowels[-1].start()]}ˈ{word[vowels[-1].start() :]}"
    return " ".join(words).replace("ɥ", "y").replace("ˈə", "ˈø")


class Speaker:
    """It uses one core."""

    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._timing, self._sounding = (onnxruntime.InferenceSession(half, options) for half in model.halves())
        self._token_of = model.tokens()
        self._style_by_length = model.styles()

    def _timed(self, script: str, way: Way) -> _Timed:
        said = _as_trained(script)
        if said[-1] not in ".,!?":
            said += "."
        tokens = [0, *(self._token_of[symbol] for symbol in f"{way.lead}: {said}"), 0]
        space = len(way.lead) + 2
        speeds = np.ones(len(tokens), np.float32)
        speeds[space - 1] = _PAUSE_SPEED
        speeds[space] = way.first_speed
        speeds[space + 1 : -3] = way.speed
        style = self._style_by_length[len(tokens) - 2][None]
        given = {"input_ids": np.array([tokens]), "style": style, "speed": speeds}
        features, pitch, energy, lengths = self._timing.run(None, given)

        starts = np.concatenate([[0], np.cumsum(lengths.ravel().astype(int))])
        frames = np.arange(starts[space] - _FRAMES_BEFORE_THE_SPACE, starts[-3])
        half_frames = np.stack([2 * frames, 2 * frames + 1], axis=1).ravel()
        first_token = int(starts[space + 1] - frames[0]) * _SAMPLES_IN_A_FRAME
        return _Timed(features[:, :, frames], pitch[:, half_frames], energy[:, half_frames], style, first_token)

    def say(self, scripts: Sequence[str], way: Way = WAYS[0]) -> list[Said]:
        """Several scripts of about the same length are said in one pass.

        The model scales what it is given by its average. A few short words alone would get noises that are not in
        them, so a sentence is said with them.
        """
        parts = [self._timed(script, way) for script in scripts]
        style = parts[0].style
        if sum(part.frames for part in parts) < _FEWEST_FRAMES_ALONE:
            parts.append(self._timed(_EVERY_KIND_OF_SOUND, way))
        given = {
            model.FEATURES: np.concatenate([part.features for part in parts], axis=-1),
            model.PITCH: np.concatenate([part.pitch for part in parts], axis=-1),
            model.ENERGY: np.concatenate([part.energy for part in parts], axis=-1),
            "style": style,
        }
        samples = self._sounding.run(None, given)[0].ravel()
        ends = np.cumsum([part.frames * _SAMPLES_IN_A_FRAME for part in parts])
        sounds = np.split(samples, ends)[: len(scripts)]
        return [Said(sound, part.first_token) for sound, part in zip(sounds, parts, strict=False)]


@cache
def speaker() -> Speaker:
    return Speaker()
