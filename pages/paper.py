from functools import partial

import pandas as pd
import streamlit as st

from engine.errors import RefusalError
from engine.files import documents, exports
from engine.notmyturn.formats import saves, sheets
from engine.notmyturn.play.table import Options, Table
from engine.notmyturn.rules.scenario import Scenario
from engine.notmyturn.rules.state import PLAYERS, colour_name
from preau.ui import encoding_choice, notices, session, widgets
from preau.ui.language import language, markdown_safe, say, t
from preau.ui.notmyturn import paper_games, scenario_choice


def kit(scenario: Scenario, language: str) -> bytes:
    from engine.printing.kit import kit

    return kit(scenario, language)


DRAFT = "score-sheet"
store = session.store()
edition = widgets.edition(DRAFT)
draft = store.drafts.get(DRAFT) or {}

st.title(t("nav.paper"))
with st.container(key="wide-paper"):
    left, right = st.columns([1, 2], gap="medium")

with left:
    scenario = scenario_choice.drawn(scenario_choice.pick("paper-scenario", draft.get("scenario", ""), draws=False))
    colours = [say(colour_name(player)).capitalize() for player in PLAYERS]
    turns = range(1, scenario.turns + 1)
    st.subheader(t("paper.kit"))
    st.caption(t("paper.kit_help"))
    with st.container(horizontal=True):
        widgets.download(t("print.download"), partial(kit, scenario, language()), "not-my-turn.pdf")
        blank: list[list[object]] = [[t("chart.turn"), *colours]]
        blank += [[turn] for turn in turns]
        widgets.download(t("paper.blank"), partial(exports.xlsx_bytes, blank), f"{t('replay.sheet')}.xlsx")
    st.subheader(t("paper.enter"))
    st.caption(markdown_safe(t("paper.notation")))
    st.caption(
        markdown_safe(
            t("paper.task_names", names=[chore.name if language() == "fr" else chore.id for chore in scenario.chores])
        )
    )
    file = widgets.upload(t("paper.upload"), f"paper-file-{edition}")
    encoding = encoding_choice.pick(file, "paper") if file and not documents.looks_like_one(file) else None
    move_and_work = widgets.toggle(t("family.move_and_work"), bool(draft.get("both")), "paper-both")

cells: list[list[str]] = draft.get("cells", [])
with right:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = widgets.text(t("paper.group"), draft.get("title", ""), f"paper-title-{edition}").strip()
        save = st.button(t("paper.replay"), type="primary", icon=":material/monitoring:")
        if widgets.confirmed_delete(t("paper.clear_warning"), "sheet", t("paper.clear")):
            store.drafts.delete(DRAFT)
            widgets.start_afresh(DRAFT)
            st.rerun()
    messages = st.container()
    # A shorter scenario hides nothing that was typed.
    rows = cells + [[""] * len(PLAYERS)] * (scenario.turns - len(cells))
    frame = pd.DataFrame(rows, pd.Index(range(1, len(rows) + 1), name=t("chart.turn")), colours)
    subject = (edition, language(), scenario.turns)
    typed = widgets.grid(DRAFT, subject, frame, disabled=["_index"], height=500, placeholder="", alt=t("replay.sheet"))

rows = typed.fillna("").to_numpy().tolist()
last_filled = max((number for number, row in enumerate(rows, 1) if "".join(row).strip()), default=0)
cells = rows[:last_filled]
now = draft | {"cells": cells, "title": title, "both": move_and_work, "scenario": st.session_state["paper-scenario"]}
saved: list[paper_games.SavedSheet] = draft.get("games", [])
if saved and not cells:
    # What is typed in an emptied grid is a new sheet.
    saved = now["games"] = [sheet for sheet in saved if sheet["source"] != paper_games.GRID]
if now != draft and (cells or title or draft):
    store.drafts.put(DRAFT, now)
if file and cells:
    with messages:
        source = widgets.one_of(
            t("paper.both"), ("file", "grid"), "file", lambda name: t(f"paper.{name}"), key="paper-source"
        )
    file = file if source == "file" else None

origin = widgets.upload_name(f"paper-file-{edition}") if file else paper_games.GRID
content = paper_games.fingerprint(file or repr(cells).encode())
replacing = paper_games.earlier(store.games, saved, origin)
if replacing:
    likely = "new" if paper_games.is_another_groups(replacing, title, content) else "correction"
    with messages:
        intent = widgets.one_of(
            markdown_safe(t("paper.saved_under", name=replacing["title"]) if replacing["title"] else t("paper.saved")),
            ("correction", "new"),
            likely,
            lambda name: t(f"paper.as_{name}"),
            key=f"paper-intent-{replacing['game']}-{likely}",
        )
    replacing = replacing if intent == "correction" else None

if save:
    with messages, notices.refusals():
        if file and documents.looks_like_one(file):
            table = saves.parse(file)
        else:
            read = partial(sheets.read_sheet, file, encoding=encoding) if file else partial(sheets.typed, rows)
            table = Table.seat(read(scenario, move_and_work), Options())
            if not table.game.turn:
                raise RefusalError("empty_sheet")
        with store.database.transaction():
            sheet = paper_games.save(store.games, table, title, origin, content, replacing)
            others = [other for other in saved if other["source"] != origin]
            store.drafts.put(DRAFT, now | {"games": [*others, sheet]})
        widgets.forget_upload(f"paper-file-{edition}")
        st.switch_page("pages/replay.py", query_params={"game": sheet["game"]})
