"""One unit's blows in close combat. `rounds.py` strikes them for a whole combat at once."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from rules.common.alternating import Facing, out_of_phase
from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection
from rules.games.whfb import contact
from rules.games.whfb.fighting import Arms, Pool, UnitAttack
from rules.games.whfb.state import COMBAT, Blow, Contact, WhfbGame, WhfbUnit, fighter_of
from rules.games.whfb.strikers import Striker, strikers_of
from rules.model.colours import Colour, enemy_of
from rules.model.outcome import Outcome
from rules.model.refusal import Refusal
from rules.model.words import listed
from rules.table import clashes
from rules.table.sight import View


class Strike(UnitAttack, frozen=True, tag="whfb.strike"):
    """Strike with a unit, its mounts and its characters, or with only the attacks typed."""

    act = "melee"

    # None reads each from the table, or else keeps it as it was in the last round.
    facing: Facing | None = None
    high_ground: bool | None = None

    @classmethod
    def candidates(cls, game: WhfbGame, side: Colour) -> Iterator[Action]:
        if game.battle.phase != COMBAT:
            return
        board = game.board
        for unit in contact.due_to_strike(board):
            if unit.colour == side:
                yield from (cls(unit.id, enemy.id) for enemy in contact.targets(board, unit))
        for unit, enemy in possible_new_contacts(game, side):
            yield cls(unit.id, enemy.id)

    def strikers(self, game: WhfbGame) -> list[Striker]:
        """Return all who strike, the unit's own troops first."""
        if not self.attacker:
            return []
        unit = game.battle.unit(self.attacker)
        everyone = yet_to_strike_for(
            game, unit, is_charging=self._is_a_new_charge(game), again=True
        )
        return everyone[:1] if self.numbers.attacks else everyone

    def pools(self, game: WhfbGame) -> list[Pool]:
        strikers = self.strikers(game)
        return [self.pool_of(game, each, is_first=each is strikers[0]) for each in strikers] or [
            Pool("melee", *self.parties(game), self.numbers, game.tables, Arms())
        ]

    def pool_of(
        self, game: WhfbGame, striker: Striker, dice: TableDice | None = None, *, is_first: bool
    ) -> Pool:
        """Return one striker's dice. A typed skill or Strength is only for the first."""
        typed, battle = self.numbers, game.battle
        if not is_first:
            typed = structs.replace(typed, skill=None, strength=None)
        has_all_typed = None not in (typed.attacks, typed.skill, typed.strength)
        own_dice = None if dice is None or has_all_typed else dice.of(striker.unit.id)
        if typed.attacks and striker.dice_stats() == ["attacks"]:
            own_dice = None
        arms = striker.arms(battle, game.tables, own_dice)
        target = battle.fighter(self.target, self.label)
        return Pool("melee", fighter_of(striker.unit), target, typed, game.tables, arms)

    def objections(self, game: WhfbGame) -> Iterator[Objection]:
        yield from super().objections(game)
        battle = game.battle
        if not battle.counts_turns:
            return
        yield from out_of_phase(battle, battle.active, COMBAT)  # both sides strike in either's
        yield from self._reasons_it_is_in_no_combat(game)
        if not self.attacker:
            return
        unit = battle.unit(self.attacker)
        if not unit.fought:
            yield from _objections_to_the_order(game, unit)
        elif self.numbers.attacks is None:  # with those typed, it is something that no list has
            yield Objection(f"{unit.who} has already struck this turn.")

    def apply(self, game: WhfbGame, dice: TableDice) -> list[Outcome]:
        battle, strikers = game.battle, self.strikers(game)
        counts = not (battle.counts_turns and any(self._reasons_it_is_in_no_combat(game)))
        if counts and self._is_a_new_charge(game):
            battle.unit(self.attacker).declared_a_charge = True
        measured, outcomes = self.measured(game), []
        if not strikers:
            outcomes += self.strike_with(game, self.pools(game)[0], dice, counts=counts)
        for striker in strikers:
            is_first = striker is strikers[0]
            if is_first or not (self.target and battle.unit(self.target).lost):
                pool = self.pool_of(game, striker, dice, is_first=is_first)
                outcomes += self.strike_with(game, pool, dice, counts=counts)
            striker.unit.fought |= counts and battle.counts_turns
        battle.forget_the_fallen()
        return [*outcomes, *measured]

    def strike_with(
        self, game: WhfbGame, pool: Pool, dice: TableDice, *, counts: bool = True
    ) -> list[Outcome]:
        """Roll one handful of dice, and note the blow if it `counts` toward a result."""
        battle, stance = game.battle, self._stance(game)
        unit, victim = (each.unit for each in self.parties(game))
        damage_before = victim.damage if victim else 0
        clashes.record(battle, "melee", unit, victim)
        outcomes = pool.roll(dice, game.board)
        if counts:
            wounds = victim.damage - damage_before if victim else 0
            striking = battle.body_of(unit).id if unit else ""
            blow = Blow(striking, self.target, wounds, stance.facing, stance.high_ground)
            battle.blows.append(blow)
        if counts and unit and victim and battle.counts_turns:
            bodies = battle.body_of(unit), battle.body_of(victim)
            if not game.board.holds(*bodies):
                contact.remember(*bodies, structs.replace(stance, enemy=bodies[1].id))
        return outcomes

    def odds(self, game: WhfbGame) -> list[Outcome]:
        typed = {"ws": self.numbers.skill, "strength": self.numbers.strength}
        for striker in self.strikers(game):
            for stat in striker.dice_stats():
                if typed.get(stat, self.numbers.attacks) is None:
                    cause = f"{striker.unit.who} rolls {striker.written(stat)} for {stat}."
                    example = f"/whfb melee attacker:{self.attacker} {stat}:4 odds:True"
                    raise Refusal(f"{cause} Give a number for the odds.", example)
        return super().odds(game)

    def view(self, game: WhfbGame) -> View | None:
        """A unit never outflanks an enemy that charged it, or one that is off to its own side."""
        view = super().view(game)
        if view and (
            view.arc != "front" or self.target in game.battle.unit(self.attacker).charged_by
        ):
            return structs.replace(view, arc_of_target="front")
        return view

    def _is_a_new_charge(self, game: WhfbGame) -> bool:
        """Whether, with no positions, this blow is the first that the bot hears of a charge."""
        battle = game.battle
        if not (self.attacker and battle.counts_turns):
            return False
        unit = battle.body_of(battle.unit(self.attacker))
        is_unseen = not (game.board.holds(unit) or unit.contacts or unit.fought)
        return is_unseen and unit.colour == battle.active

    def _reasons_it_is_in_no_combat(self, game: WhfbGame) -> Iterator[Objection]:
        """Yield why these blows, though they may kill, would count toward no result."""
        battle = game.battle
        for named in map(battle.unit, filter(None, (self.attacker, self.target))):
            unit = battle.body_of(named)
            if battle.has_had_its_result(unit):
                yield Objection(f"The combat of {unit.who} has had its result this turn.")
                return
            if unit.fleeing and named.id == self.attacker:
                yield Objection(f"{unit.who} is fleeing, and does not fight.")
            elif unit.fleeing:
                yield Objection(
                    f"{unit.who} is fleeing, and fights no combat."
                    " A charger that reaches it destroys it, which /unit remove records."
                )

    def _stance(self, game: WhfbGame) -> Contact:
        """Return the side of the target that the attacker is on, and whether it is uphill."""
        board, known = game.board, None
        if view := self.view(game):
            unit, target = game.battle.unit(self.attacker), game.battle.unit(self.target)
            uphill = board.height(unit) > board.height(target)
            known = Contact(self.target, view.arc_of_target, uphill)
        elif self.attacker:
            known = game.battle.unit(self.attacker).contact_with(self.target)
        known = known or Contact(self.target)
        uphill = known.high_ground if self.high_ground is None else self.high_ground
        return Contact(self.target, self.facing or known.facing, uphill)


def yet_to_strike_for(
    game: WhfbGame, unit: WhfbUnit, *, is_charging: bool = False, again: bool = False
) -> list[Striker]:
    """Return the unit's strikers and its characters', less any that have struck this turn.

    With `again`, the unit's own are there even if they have.
    """
    body = game.battle.body_of(unit)
    charging = is_charging or contact.has_charged(game.board, body)
    members = [unit] if again or not unit.fought else []
    members += (each for each in game.battle.characters_in(unit) if not each.fought)
    first_round = not body.has_fought_before
    return [
        s
        for m in members
        for s in strikers_of(m, game.tables, charging=charging, first_round=first_round)
    ]


def possible_new_contacts(game: WhfbGame, side: Colour) -> Iterator[tuple[WhfbUnit, WhfbUnit]]:
    """Yield each free unit with each enemy that it may be touching, for all that the bot knows."""
    battle, board = game.battle, game.board
    if battle.charges_named:
        return
    enemies = battle.side(enemy_of(side)).standing
    enemies = [each for each in enemies if not (each.fleeing or battle.has_had_its_result(each))]
    unplaced = [enemy for enemy in enemies if not board.holds(enemy)]
    for unit in battle.side(side).standing:
        unseen = unplaced if board.holds(unit) else enemies
        if unseen and not (unit.fought or unit.fleeing or contact.enemies_in_contact(board, unit)):
            yield from ((unit, enemy) for enemy in unseen)


def _objections_to_the_order(game: WhfbGame, unit: WhfbUnit) -> Iterator[Objection]:
    board = game.board
    waiting = contact.yet_to_strike(board, contact.combat_of(board, unit))
    earlier = waiting[: waiting.index(unit)] if unit in waiting else []
    if enemy := next((each for each in earlier if each.colour != unit.colour), None):
        why = contact.why_it_is_first(board, enemy, unit)
        yield Objection(f"{enemy.who} strikes before {unit.who}: {why}.")


def objections_to_passing_over(units: Iterable[WhfbUnit]) -> Iterator[Objection]:
    """Yield, for each side, an objection that names those of these units that are its own."""
    names: dict[Colour, list[str]] = {}
    for unit in units:
        names.setdefault(unit.colour, []).append(str(unit.who))
    for colour, own in names.items():
        have = "has" if len(own) == 1 else "have"
        yield Objection(f"{listed(own)} {have} yet to strike.", skips=colour)
