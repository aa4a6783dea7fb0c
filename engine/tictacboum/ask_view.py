"""What a board shows in the modes where the app asks."""

from engine.activity import Viewer
from engine.reading import analysis
from engine.texts import text
from engine.tictacboum import answers, rules, shapes
from engine.tictacboum.sight import Sight


def _pieces(item: str, step: int) -> tuple[list[list[tuple[str, bool]]], int]:
    """Cut as far as the help has gone. One syllable has none to show, so its graphemes come at once."""
    placed = analysis.place_words(item) if step else []
    lone = len(placed) == 1 and len(placed[0].word.syllables) == 1
    step = rules.LAST_READING_HELP if lone else step
    pieces: list[list[tuple[str, bool]]] = []
    end, after_an_elision = 0, False
    for word, start, _ in placed:
        # Alone, "re" is said in full.
        graphemes = [(one.letters, one.silent and len(item) > 3) for one in word.graphemes]
        cut = graphemes if step == rules.LAST_READING_HELP else [(one, False) for one in word.syllables]
        if after_an_elision:
            elided = pieces.pop()
            joined = [(elided[-1][0] + cut[0][0], False), *cut[1:]]
            pieces.append(elided + cut if step == rules.LAST_READING_HELP else elided[:-1] + joined)
        else:
            pieces += [[(item[end:start], False)], cut]
        after_an_elision = word.is_elided
        end = start + len(word.text)
    return [*pieces, [(item[end:], False)]], step


def ask(seen: Sight, viewer: Viewer) -> shapes.Ask | None:
    settings, deal, prompt = seen.setup.settings, seen.setup.deals[-1], seen.state.prompt
    if not settings.is_prompted:
        return None

    def named(word: str) -> shapes.Named:
        code = seen.choices[word] if settings.mode == "listening" else ""
        return {"text": word, "picture": code and viewer.picture_url(code)}

    kind = "hunt" if settings.is_a_hunt else deal.question or settings.mode
    cue = prompt.cue if prompt else ""
    key = f"ask.{kind}" if prompt or kind not in ("rhyme", "syllables") else f"ask.{kind}_soon"
    facts = {"cue": cue, "n": int(cue) if cue.isdecimal() else 0}
    example = answers.example(deal, settings) if deal.question else None

    def worded(language: str, sound: str) -> str:
        return text(key, language, sound=sound, place=text(f"position.{deal.kind}", language), **facts)

    is_read = prompt and prompt.item and settings.mode != "naming"
    pieces, step = _pieces(prompt.item, seen.state.hint_step) if prompt and is_read else ([], 0)
    return {
        "question": worded(viewer.language, f"[{deal.sound}]"),
        # A voice cannot say a sound alone, so it names a word that has it.
        "spoken": worded("fr", text("ask.sound_of", "fr", word=example.word) if example else ""),
        "target": deal.spelling or deal.sound,
        "pieces": pieces,
        "help": step,
        "picture": seen.picture and viewer.picture_url(seen.picture),
        "cue": named(cue) if cue else None,
        "choices": [named(word) for word in prompt.choices] if prompt else [],
    }
