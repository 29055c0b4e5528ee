"""Casting a spell, which takes the place of shooting."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import structs

from rules.common.alternating import out_of_phase
from rules.dice.answers import spread
from rules.dice.pools import Rolled, Step, pool_chances, roll_pool
from rules.dice.sources import TableDice
from rules.engine.action import Action, Attack, Objection, Roll
from rules.games.kow import charges, shooting
from rules.games.kow.attacks import NO_CIRCUMSTANCES, NO_NUMBERS
from rules.games.kow.combat import Numbers
from rules.games.kow.shooting import Shoot
from rules.games.kow.special_rules import AT_FRIENDS, HARMFUL, Held, effect_of, spell_of
from rules.games.kow.state import KowGame, KowUnit
from rules.games.kow.tables import Tables
from rules.model.battle import Unit, Who
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Outcome
from rules.table import forced, sight
from rules.table.board import pose_of


class SpellCast(Outcome, frozen=True, tag="kow.spell"):
    """A spell that does no damage. One that does is reported as an attack."""

    spell: str
    caster: Who | None
    target: Who | None
    rolled: Rolled
    chance: Fraction
    healed: int | None = None  # where the target's damage is known
    on_table: bool = False  # whether the bot moves the target, and not the player


class PlainCast(Roll, frozen=True, tag="kow.plain-cast"):
    """A spell that does no damage, between troops that are on no roster."""

    spell: str
    power: int
    caster: Who | None = None
    target: Who | None = None

    def cast(self, tables: Tables, dice: TableDice) -> SpellCast:
        steps = [Step("To hit", tables.spells_hit_on)]
        owner = self.caster.id if self.caster else ""
        (rolled,) = roll_pool("kow", self.power, steps, dice.of(owner))
        chance = pool_chances(self.power, steps).of(rolled.left)
        return SpellCast(self.spell, self.caster, self.target, rolled, chance)

    def roll(self, tables: Tables, dice: TableDice) -> list[Outcome]:
        return [self.cast(tables, dice)]

    def odds(self, tables: Tables) -> list[Outcome]:
        hits = pool_chances(self.power, [Step("To hit", tables.spells_hit_on)])
        return [spread(f"Hits from {self.spell} ({self.power})", hits)]


class Cast(Attack, frozen=True, tag="kow.cast"):
    """One unit of the battle casts a spell at another, which may be a friend."""

    act = "cast"
    heavy = True

    spell: str
    power: int | None = None  # None for the caster's own
    typed: Numbers = NO_NUMBERS

    @classmethod
    def candidates(cls, game: KowGame, side: Colour) -> Iterator[Action]:
        if (game.battle.active, game.battle.phase) == (side, "shoot"):
            yield from useful_casts(game)

    def held(self, game: KowGame) -> Held:
        """Return the spell as its caster has it, or with the power that the player gave."""
        own = (each for each in game.battle.unit(self.attacker).spells if each.name == self.spell)
        return spell_of(self.spell, self.power) if self.power else next(own)

    def involves(self, game: KowGame) -> list[Unit]:
        return [game.battle.unit(self.attacker), game.battle.unit(self.target)]

    def lacks_numbers(self, game: KowGame) -> list[Unit | None]:
        return shot.lacks_numbers(game) if (shot := self._as_a_shot(game)) else []

    def objections(self, game: KowGame) -> Iterator[Objection]:
        caster, target = game.battle.unit(self.attacker), game.battle.unit(self.target)
        if all(each.name != self.spell for each in caster.spells):
            yield Objection(f"{caster.who} does not have {self.spell} on its list.")
        if shot := self._as_a_shot(game):
            yield from shot.objections(game)
            return
        yield from out_of_phase(game.battle, caster.colour, "shoot")
        yield from shooting.objections_to_shooter(caster)
        if fault := _why_not_at(game, caster, self.held(game), target):
            yield Objection(fault)

    def apply(self, game: KowGame, dice: TableDice) -> list[Outcome]:
        if shot := self._as_a_shot(game):
            return shot.apply(game, dice)
        caster, target = game.battle.unit(self.attacker), game.battle.unit(self.target)
        caster.shot = True
        cast = self._as_a_roll(game).cast(game.tables, dice)
        hits, effect = cast.rolled.left, effect_of(self.held(game))
        on_table, healed = game.board.holds(caster, target), None
        after: list[Outcome] = []
        if effect == "casts healing":
            healed = min(hits, target.damage)
            target.damage -= healed
        elif effect == "casts a blessing" and hits:
            target.blessings = sorted({*target.blessings, self.spell})
        elif effect == "casts a surge" and hits:
            target.surged = True
            after = charges.surge(game, target, hits) if on_table else []
        elif hits and on_table:
            after = [
                forced.drive(game.board, target, "is blown", _downwind(game, caster, target), hits)
            ]
        return [structs.replace(cast, healed=healed, on_table=on_table), *after]

    def odds(self, game: KowGame) -> list[Outcome]:
        shot = self._as_a_shot(game)
        return shot.odds(game) if shot else self._as_a_roll(game).odds(game.tables)

    def _as_a_shot(self, game: KowGame) -> Shoot | None:
        """Return the shot that it amounts to, if it does damage."""
        held = self.held(game)
        if effect_of(held) not in HARMFUL:
            return None
        spell = self.spell, held.amount(game.tables)
        return Shoot(self.attacker, self.target, NO_CIRCUMSTANCES, self.typed, spell=spell)

    def _as_a_roll(self, game: KowGame) -> PlainCast:
        caster, target = game.battle.unit(self.attacker), game.battle.unit(self.target)
        return PlainCast(self.spell, self.held(game).amount(game.tables), caster.who, target.who)


def useful_casts(game: KowGame) -> Iterator[Cast]:
    """Yield each spell that the active side could cast to some effect, the nearest target first."""
    battle, board = game.battle, game.board
    for caster in shooting.unhampered(game):
        for held in caster.spells:
            if effect_of(held) == "breathes" and not caster.ranged:
                continue  # it is how the unit shoots
            is_for_friends = effect_of(held) in AT_FRIENDS
            targets = battle.side(caster.colour if is_for_friends else enemy_of(caster.colour))
            useful = [each for each in targets.standing if _is_of_use(game, held, each)]
            if board.holds(caster, *useful):
                useful.sort(key=partial(board.gap, caster))
            for target in useful:
                if not _why_not_at(game, caster, held, target):
                    yield Cast(caster.id, target.id, held.name)


def _is_of_use(game: KowGame, held: Held, target: KowUnit) -> bool:
    if effect_of(held) == "casts healing":
        return target.damage > 0
    if effect_of(held) != "casts a blessing":
        return True
    may_shoot = target.ranged and not any(shooting.objections_to_shooter(target))
    may_strike = target.charge or (target.melee and not game.board.holds(target))
    return held.name not in target.blessings and bool(may_shoot or may_strike)


def _why_not_at(game: KowGame, caster: KowUnit, held: Held, target: KowUnit) -> str:
    """Return why the spell cannot be cast at this unit, or nothing if it can."""
    effect, board = effect_of(held), game.board
    is_for_friends = effect in AT_FRIENDS
    if target is caster or is_for_friends != (target.colour == caster.colour):
        return f"{held.name} is cast at {'a friend' if is_for_friends else 'an enemy'}."
    if effect == "casts a surge" and not target.traits.has("can be surged"):
        return f"{target.who} is not Shambling."
    if effect not in ("casts healing", "casts a blessing") and shooting.is_in_melee(game, target):
        return f"{target.who} is in a melee."
    if not board.holds(caster, target):
        return ""
    reach = shooting.reach_of_spell(caster, held, game.tables)
    if reach.distance and board.gap(caster, target) > reach.distance:  # which is quick to tell
        return f"From {caster.who}, {target.who} is out of range ({reach.distance:g}″)."
    return sight.out_of_reach(sight.look(board, caster, target), reach)


def _downwind(game: KowGame, caster: KowUnit, target: KowUnit) -> float:
    """Return the bearing straight back, aside or forward, away from the caster's arc."""
    pose, at = pose_of(target), pose_of(caster).at
    aside = 270 if pose.from_table(at)[0] > 0 else 90
    return pose.facing + {"front": 180, "rear": 0, "flank": aside}[game.board.arc(target, at)]
