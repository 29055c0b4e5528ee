"""Sealed orders in a battle: a text for each side, opened together."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from rules.dice.sources import TableDice
from rules.engine.action import Action, Objection, forbid
from rules.engine.asker import AnyAsker
from rules.engine.game import AnyGame
from rules.model.battle import Battle, Side, Team
from rules.model.colours import COLOURS, Colour
from rules.model.outcome import Outcome
from rules.model.refusal import Refusal
from rules.model.sealing import handed_in

TOPIC = "orders"
LONGEST = 1500


class _Paper(Struct):
    """Only its writer may read it back, since anyone might take a seat beside them."""

    writer: int
    text: str


class OrdersSealed(Outcome, frozen=True, tag="orders.sealed"):
    team: Team
    replaced: bool


class OrdersRevealed(Outcome, frozen=True, tag="orders.revealed"):
    orders: tuple[tuple[Team, str | None], ...]


def checked(text: str) -> str:
    if not text.strip():
        raise Refusal("Orders need some words.", "/orders seal")
    return text.strip()


def receipt(text: str) -> str:
    promise = "Nobody else, not even a GM, reads them until they are revealed."
    return f"🔒 You have sealed these orders:\n{checked(text)}\n\n{promise}"


class SealOrders(Action, frozen=True, tag="orders.seal"):
    in_play = False

    colour: Colour
    writer: int
    text: str

    def sides(self, game: AnyGame) -> tuple[Colour, ...]:
        return (self.colour,)

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        envelopes = game.battle.envelopes
        replaced = self.colour in handed_in(envelopes, TOPIC)
        paper = msgspec.json.encode(_Paper(self.writer, self.text)).decode()
        game.vault.seal(envelopes, TOPIC, self.colour, paper)
        if len(handed_in(envelopes, TOPIC)) == len(COLOURS):
            return RevealOrders().apply(game, dice)
        return [OrdersSealed(game.battle.side(self.colour).team, replaced)]

    def receipt(self, game: AnyGame) -> str:
        return receipt(self.text)


class RevealOrders(Action, frozen=True, tag="orders.reveal"):
    in_play = False

    def objections(self, game: AnyGame) -> Iterator[Objection]:
        if not handed_in(game.battle.envelopes, TOPIC):
            yield forbid("No orders are sealed in this battle.", "/orders seal")

    def apply(self, game: AnyGame, dice: TableDice) -> list[Outcome]:
        papers = game.vault.open(game.battle.envelopes, TOPIC)
        texts = {who: msgspec.json.decode(paper, type=_Paper).text for who, paper in papers.items()}
        sides = game.battle.sides
        return [OrdersRevealed(tuple((side.team, texts.get(side.colour)) for side in sides))]


def side_to_seal(asker: AnyAsker, typed: str | None) -> Side[Any]:
    """Return the side named, or else the player's own that has yet to hand its orders in."""
    before = handed_in(asker.battle.envelopes, TOPIC)
    return asker.own_side(typed, next(colour for colour in COLOURS if colour not in before))


def read_seal(asker: AnyAsker, writer: int, text: str, typed_side: str | None) -> SealOrders:
    return SealOrders(side_to_seal(asker, typed_side).colour, writer, checked(text))


def read_reveal(asker: AnyAsker) -> RevealOrders:
    """Read the opening of orders. Once the battle has ended, a side may open its own."""
    sealed = handed_in(asker.battle.envelopes, TOPIC)
    if asker.battle.result:
        if any(colour in sealed and not asker.runs(colour) for colour in COLOURS):
            raise Refusal("Only their own side, or a GM, can open those orders.", "/orders show")
    elif sealed and not all(map(asker.runs, COLOURS)):
        raise Refusal("Orders open when both sides' are in, or when a GM says so.", "/orders show")
    return RevealOrders()


def written_by(writer: int, battle: Battle[Any], papers: Mapping[int, str]) -> dict[str, str]:
    envelopes = (each for each in battle.envelopes if each.topic == TOPIC)
    read = {each.party: msgspec.json.decode(papers[each.number], type=_Paper) for each in envelopes}
    return {party: paper.text for party, paper in read.items() if paper.writer == writer}
