"""Makes Whisper small choose between written words, as it hears a clip."""

import hashlib
import io
import shelve
from collections.abc import Iterable

import numpy as np
import soundfile
import torch
from scipy import signal
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from tools import downloads

_MODEL = "openai/whisper-small"
_RATE = 16_000
# A word that starts at the very first sample would seem to have been cut.
_SECONDS_OF_SILENCE_FIRST = 0.3
# Whisper pads all that it hears to 30 seconds. With 10, a clip takes a third of the time, and scores nearly the same.
_SECONDS_HEARD = 10
_POSITIONS_IN_A_SECOND = 50
_PROMPT = ("<|startoftranscript|>", "<|fr|>", "<|transcribe|>", "<|notimestamps|>")


class Listener:
    """Hearing a clip takes several seconds, so each score is kept on disk."""

    def __init__(self, cores: int, seconds: int = _SECONDS_HEARD) -> None:
        torch.set_num_threads(cores)
        torch.set_grad_enabled(False)
        self._processor = WhisperProcessor.from_pretrained(_MODEL)
        self._model = WhisperForConditionalGeneration.from_pretrained(_MODEL).eval()
        self._seconds = seconds
        encoder = self._model.model.encoder
        positions = encoder.config.max_source_positions = seconds * _POSITIONS_IN_A_SECOND
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(encoder.embed_positions.weight[:positions])
        downloads.CACHE.mkdir(parents=True, exist_ok=True)

    def scores(self, mp3: bytes, words: Iterable[str]) -> dict[str, float]:
        """For each word, the natural logarithm of the probability that the clip is that word and nothing more."""
        clip = f"{hashlib.sha256(mp3).hexdigest()}/{self._seconds}"
        with shelve.open(downloads.CACHE / "whisper-scores") as kept:
            known: dict[str, float] = kept.get(clip, {})
            if new_words := sorted(set(words) - set(known)):
                kept[clip] = known = known | self._heard(mp3, new_words)
        return known

    def _heard(self, mp3: bytes, words: list[str]) -> dict[str, float]:
        samples, rate = soundfile.read(io.BytesIO(mp3))
        samples = np.pad(signal.resample_poly(samples, _RATE, rate), (int(_SECONDS_OF_SILENCE_FIRST * _RATE), 0))
        extract = self._processor.feature_extractor
        features = extract(samples, sampling_rate=_RATE, max_length=self._seconds * _RATE, return_tensors="pt")
        encoded = self._model.model.encoder(features.input_features)
        tokenizer = self._processor.tokenizer
        *prompt, last_of_the_prompt = tokenizer.convert_tokens_to_ids(list(_PROMPT))
        memory = self._model(encoder_outputs=encoded, decoder_input_ids=torch.tensor([prompt])).past_key_values
        scores = {}
        for word in words:
            tokens = [*tokenizer.encode(f" {word.capitalize()}.", add_special_tokens=False), tokenizer.eos_token_id]
            given = torch.tensor([[last_of_the_prompt, *tokens[:-1]]])
            logits = self._model(encoder_outputs=encoded, decoder_input_ids=given, cache=memory).logits[0]
            scores[word] = float(logits.log_softmax(-1)[range(len(tokens)), tokens].sum())
            # Back to the end of the prompt, for the next word.
            memory.crop(-len(tokens))
        return scores
