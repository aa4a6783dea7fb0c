"""Makes a clip of raw sound: trimmed, as loud as the others, and in MP3."""

from collections.abc import Sequence
from typing import NamedTuple

import lameenc
import numpy as np
import numpy.typing as npt
import pyloudnorm
import pyworld
from scipy import signal

Samples = npt.NDArray[np.float32]
RATE = 24_000
_WINDOW = RATE // 100
# In decibels under the loudest window. The hum before a b is faint, and must stay; a word's echo need not.
_CLEAR = 26
_SILENT_BEFORE, _SILENT_AFTER = 42, 38
_FADE_IN, _FADE_OUT = RATE // 200, RATE // 40
_LUFS = -20
_HIGHEST_PEAK = 0.95
# In kbit/s. A lone word has nothing around it to help tell s from f, so it gets more.
WORD_BITRATE, SENTENCE_BITRATE = 40, 32
# In hertz: the voice hums under the first, and a hiss lies above the second.
_HUM, _HISS = 400, 1000
# In hundredths of a second.
_LONGEST_CLOSURE = 10
_LONGEST_HISS = 20
_LONGEST_HUM = 14
_INTO_THE_VOWEL = 2
_STEADY_PART = 9
_HELD = 60
_BETWEEN_SYLLABLES = 25


class Said(NamedTuple):
    """`first_sound_ends` is a place among the samples, good to a hundredth of a second or two."""

    samples: Samples
    first_sound_ends: int


def _decibels(samples: Samples) -> Samples:
    """Of each hundredth of a second."""
    windows = samples[: len(samples) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)
    levels: Samples = 20 * np.log10(windows.std(axis=1) + 1e-9)
    return levels


def _quietest(samples: Samples, start: int, end: int) -> int:
    return start + int(_decibels(samples[start:end]).argmin()) * _WINDOW


def _filtered(samples: Samples, kind: str, hertz: int) -> Samples:
    filtered: Samples = signal.sosfiltfilt(signal.butter(4, hertz, kind, fs=RATE, output="sos"), samples)
    return filtered.astype(np.float32)


def _giving_way(first: Samples, second: Samples, place: int) -> Samples:
    """The first, until it fades into the second just before that place."""
    share = np.clip((np.arange(len(first)) - place + _WINDOW) / _WINDOW, 0, 1)
    return (first * (1 - share) + second * share).astype(np.float32)


def from_its_first_sound(said: Said, first_sound: str) -> Samples:
    """Even after a pause, the model may put a faint vowel before a consonant. This takes it out."""
    samples, end = said
    if first_sound in "ptkbdɡ":
        closure = _quietest(_filtered(samples, "highpass", _HISS), end - _LONGEST_CLOSURE * _WINDOW, end)
        if first_sound in "ptk":
            return samples[closure:]
        hummed = _giving_way(_filtered(samples, "lowpass", _HUM), samples, closure)
        return hummed[max(0, closure - _LONGEST_CLOSURE * _WINDOW) :]
    if first_sound in "fsʃ":
        hissed = _giving_way(_filtered(samples, "highpass", _HISS), samples, end - _INTO_THE_VOWEL * _WINDOW)
        return hissed[max(0, end - _LONGEST_HISS * _WINDOW) :]
    return samples[_quietest(samples, end - _LONGEST_HUM * _WINDOW, end - _STEADY_PART * _WINDOW) :]


def held(said: Said, sound: str) -> Samples:
    """The consonant that starts a syllable, without its vowel, and drawn out by a vocoder."""
    samples = said.samples.astype(np.float64)
    pitch, envelope, noise = pyworld.wav2world(samples, RATE, frame_period=10)
    last = said.first_sound_ends // _WINDOW - _INTO_THE_VOWEL - 1
    steady = slice(last - _STEADY_PART + _INTO_THE_VOWEL, last)
    # Hisses have no pitch. The others take that of the vowel, which is easier to measure.
    hertz = 0 if sound in "fsʃ" else np.median(pitch[pitch > 0])
    falling = np.linspace(1.03, 0.95, _HELD) * hertz
    envelope, noise = (np.tile(rows[steady].mean(axis=0), (_HELD, 1)) for rows in (envelope, noise))
    # Under the hiss of z, the vocoder would take the voice for noise.
    noise[:, : noise.shape[1] * 2 * _HISS // RATE] = 0.001
    sung = pyworld.synthesize(falling, envelope, noise, RATE, frame_period=10)
    faded: Samples = sung * signal.windows.tukey(len(sung), 0.25)
    return faded.astype(np.float32)


def one_after_another(sounds: Sequence[Samples]) -> Samples:
    gap = np.zeros(_BETWEEN_SYLLABLES * _WINDOW, np.float32)
    return np.concatenate([part for sound in sounds for part in (gap, _trimmed(sound))][1:])


def _trimmed(samples: Samples) -> Samples:
    levels = _decibels(samples)
    # Back from the first clear sound, to the silence before it.
    first_clear = np.flatnonzero(levels > levels.max() - _CLEAR)[0]
    silent = np.flatnonzero(levels[:first_clear] < levels.max() - _SILENT_BEFORE)
    start = (silent[-1] + 1) * _WINDOW if len(silent) else 0
    end = (np.flatnonzero(levels > levels.max() - _SILENT_AFTER)[-1] + 1) * _WINDOW
    kept = samples[max(0, start - _FADE_IN) : end + _FADE_OUT].copy()
    kept[:_FADE_IN] *= np.linspace(0, 1, _FADE_IN)
    kept[-_FADE_OUT:] *= np.linspace(1, 0, _FADE_OUT)
    return kept


def as_mp3(samples: Samples, bitrate: int) -> bytes:
    samples = _trimmed(samples)
    loudness = pyloudnorm.Meter(RATE, block_size=0.1).integrated_loudness(samples)
    gain = min(10 ** ((_LUFS - loudness) / 20), _HIGHEST_PEAK / np.abs(samples).max())
    encoder = lameenc.Encoder()
    encoder.set_in_sample_rate(RATE)
    encoder.set_out_sample_rate(RATE)
    encoder.set_channels(1)
    encoder.set_bit_rate(bitrate)
    encoder.set_quality(2)
    return bytes(encoder.encode((samples * gain * 32767).astype("<i2").tobytes()) + encoder.flush())
