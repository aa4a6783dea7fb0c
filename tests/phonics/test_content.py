import pytest

from engine import resources
from engine.phonics import alignment, judge_theme, lexicon, pictures, search, topics, typed_text
from tools import build_lexicon, build_pictures


def test_the_lexicon_was_built_from_today_s_lists():
    assert lexicon.table().schema.metadata[b"inputs"] == build_lexicon.fingerprint(), "run tools.build_lexicon"


def test_the_lexicon_is_whole_and_aligned():
    rows = lexicon.table().to_pandas()
    assert rows["word"].nunique() > 125_000
    common = (
        rows.groupby("word").agg(frequency=("frequency", "sum"), parts=("parts", "min")).nlargest(20_000, "frequency")
    )
    assert (common["parts"] != "").mean() >= 0.99
    for word, sounds, packed in rows[rows["parts"] != ""][["word", "sounds", "parts"]].values[::40]:
        assert ["".join(column) for column in zip(*alignment.unpack(packed), strict=True)] == [word.lower(), sounds]


def test_the_child_list_and_its_pictures():
    assert search.count(search.Query(level="CM")) >= 3000
    assert search.count(search.Query(level="CM", pictured=True)) >= 700
    assert all(resources.picture_path(code).is_file() for code in pictures.by_word().values())
    assert {path.stem for path in resources.picture_path("").parent.iterdir()} == build_pictures.used_codes()


@pytest.mark.parametrize("name", [*topics.titles("themes"), *topics.titles("scenes")])
def test_a_topic_is_broad_and_accepts_its_own_words(name):
    listed = topics.words(name)
    assert len(set(listed)) >= (300 if name in ("animaux", "aliments") else 150)
    assert [word for word in listed if judge_theme(word, name, typed_text.key(word)[0]).status != "yes"] == []
