"""Makes a clip of raw sound: trimmed, as loud as the others, and in MP3."""

import lameenc
import numpy as np
import numpy.typing as npt
import pyloudnorm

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


def _decibels(samples: Samples) -> Samples:
    """Of each hundredth of a second."""
    windows = samples[: len(samples) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)
    levels: Samples = 20 * np.log10(windows.std(axis=1) + 1e-9)
    return levels


def quietest(samples: Samples) -> int:
    return int(_decibels(samples).argmin()) * _WINDOW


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
