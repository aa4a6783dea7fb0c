"""The tabs of the replay page."""

import streamlit as st

from engine.notmyturn import Game
from engine.notmyturn.play import story
from engine.notmyturn.review import one_game
from engine.notmyturn.rules.state import PLAYERS, colour_name
from preau.ui import widgets
from preau.ui.language import language, say, t
from preau.ui.notmyturn import analysis_charts, game_choice, thinking


def charts(game: Game) -> None:
    analysis_charts.show(one_game.timeline(game, language()), "timeline")
    analysis_charts.side_by_side("effort", one_game.spending(game, language()), one_game.fairness(game, language()))
    analysis_charts.show(one_game.sharing(game, language()), "sharing")


def hindsight(game: Game, game_id: str) -> None:
    st.caption(t("replay.hindsight_note"))
    chance = thinking.last_chance(game)
    if chance is None:
        st.info(t("replay.no_chance"))
        return
    with st.container(key="wide-hindsight"):
        left, right = st.columns(2, gap="medium")
    before = game.states[chance.turn - 1]
    last_shared_turn = chance.turn - 1

    def doing(played: Game, seat: int) -> str:
        bonuses = [
            t("house.played", bonus=t(f"bonus.{kind}"), target=colour_name(target))
            for kind, target in played.turns[last_shared_turn][seat].bonuses
        ]
        return " + ".join(
            [say(story.intention(game.board, before, seat, played.turns[last_shared_turn][seat])), *bonuses]
        )

    with left:
        key = "replay.last_chance" if chance.proved else "replay.last_chance_found"
        st.markdown(f"**{t(key, turn=chance.turn, clock=game.scenario.clock(chance.turn))}**")
        rows = [
            [say(colour_name(seat)).capitalize(), doing(game, seat), doing(chance.rescue, seat)] for seat in PLAYERS
        ]
        rows = [[name, played, t("replay.same") if better == played else better] for name, played, better in rows]
        widgets.table([[t("review.player"), t("replay.played"), t("replay.better")], *rows], "last-chance")
        st.caption(t("replay.rescue", turn=chance.rescue.turn))
        if st.button(t("replay.try_it"), type="primary", icon=":material/alt_route:"):
            game_choice.branch(game, game_id, last_shared_turn)
    with right:
        analysis_charts.show(one_game.energy(game, language(), chance.turn, chance.rescue), "rescue", titled=False)
