"""A phoneme set as a file, to share."""

from engine.files import documents, source
from engine.phonics.sets import PhonemeSet

FORMAT = documents.Format("phoneme-set")


def dump(phoneme_set: PhonemeSet) -> bytes:
    return FORMAT.dump(phoneme_set, indent=2)


def read(file: source.Source) -> PhonemeSet:
    return FORMAT.load(PhonemeSet, source.read_bytes(file, megabytes=1))
