"""A recorded word or sentence."""

import io
import wave

from engine.errors import RefusalError

MAX_SECONDS = 8
RATE = 22_050
_CHANNELS = 1
_BYTES_PER_SAMPLE = 2


def cleaned(data: bytes) -> bytes:
    """The samples of a WAV file as our recorder makes it, and nothing else of that file."""
    try:
        with wave.open(io.BytesIO(data)) as file:
            if (file.getnchannels(), file.getsampwidth(), file.getframerate()) != (_CHANNELS, _BYTES_PER_SAMPLE, RATE):
                raise wave.Error
            samples = file.readframes(MAX_SECONDS * RATE + 1)
    except (wave.Error, EOFError, RuntimeError):
        raise RefusalError("file_damaged") from None
    if not samples.strip(b"\0") or len(samples) > MAX_SECONDS * RATE * _BYTES_PER_SAMPLE:
        raise RefusalError("voice_length", limit=MAX_SECONDS)
    return of_samples(samples)


def of_samples(samples: bytes) -> bytes:
    output = io.BytesIO()
    with wave.open(output, "wb") as file:
        file.setparams((_CHANNELS, _BYTES_PER_SAMPLE, RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return output.getvalue()
