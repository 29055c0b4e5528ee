"""Shorthand for playing Kings of War."""

from msgspec import structs

from rules.games.kow import reading
from rules.games.kow.attack_modifiers import Circumstances
from rules.games.kow.combat import Numbers
from rules.games.kow.profiles import typed_nerve
from rules.games.kow.system import KOW
from tests.rules.playing import game_of, on_table, play


def kow_game(red, blue):
    """At the start of red's first move phase."""
    game = game_of(KOW, red, blue)
    game.battle.phase = "move"
    return game


def attack(kind, *names, game=KOW, dice=None, odds=False, seed=None, nerve=None, **options):
    """`/kow shoot` or `/kow melee`, with the command's own options."""
    how = {f.name: options.pop(f.name, None) for f in structs.fields(Circumstances)}
    said = {"typed": Numbers(nerve=nerve and typed_nerve(nerve), **options)}
    said["how"] = Circumstances(**how)
    return play(game, reading.attack, kind, *names, dice=dice, odds=odds, seed=seed, **said)


def troops(rules="", kind="Infantry Regiment(20)", speed=5, ranged="-", name="Troops"):
    """Twelve Attacks on 4+, Defence 4+ and Nerve 13/15. A regiment is 4 inches by 3.2."""
    return f"{name}, {kind} {speed} 4+ {ranged} 4+ 12 13/15 100 {rules}"


def hero(rules="", name="Hero"):
    return troops(f"Individual, {rules}", "Hero (Inf) (1)", name=name)


def field(red, blue, places, phase="move", pieces=()):
    """A game on the table in red's first turn, with no command tests. The armies are lists."""
    game = on_table(KOW, "\n".join(red), "\n".join(blue), places, pieces)
    game.battle.phase, game.battle.commanding = phase, "book"
    return game


def the(kind, happened):
    """The one outcome of this kind in what `play` returned, which had no warning."""
    outcomes, warnings = happened
    assert warnings == []
    (found,) = (each for each in outcomes if isinstance(each, kind))
    return found
