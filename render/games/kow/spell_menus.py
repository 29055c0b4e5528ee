"""The private menus that cast a spell: one for each caster and spell, listing its targets."""

from itertools import groupby

from render.reply import MENU_SIZE, Menu, Option, Row
from render.text import dotted
from rules.engine.codes import encode
from rules.games.kow.spells import Cast
from rules.games.kow.state import KowAsker, KowGame
from rules.model.refusal import Refusal


def spell_menus(asker: KowAsker) -> tuple[str, list[Row]]:
    game, side = asker.game, asker.battle.active
    asker.require(side)
    rows: list[Row] = []
    with game.standing_still():
        for _, its_casts in groupby(game.legal(side, Cast), lambda c: (c.attacker, c.spell)):
            casts = list(its_casts)[:MENU_SIZE]
            power, caster = casts[0].held(game).value, game.battle.unit(casts[0].attacker)
            title = f"{casts[0].spell} ({power}) · {caster.who}"
            rows.append(Menu(title, "do", (), [_option(game, cast) for cast in casts]))
    if not rows:
        cause = "None of your units has a spell to cast now. The command does it anyway."
        raise Refusal(cause, "/kow cast caster:R1 spell:Fireball target:B1")
    return "**Pick a target under a spell.** Each caster casts one, and picking rolls it.", rows


def _option(game: KowGame, cast: Cast) -> Option:
    board, caster, target = game.board, *map(game.battle.unit, (cast.attacker, cast.target))
    details = [
        board.table.length(board.gap(caster, target)) if board.holds(caster, target) else "",
        f"{target.damage} damage" if target.damage else "",
        f"charged {target.charge.target}" if target.charge else "",
    ]
    return Option(encode(cast), str(target.who), dotted(details))
