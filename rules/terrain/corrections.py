"""Adding, moving, swapping and removing pieces by hand. The placing rules only warn here."""

from typing import Literal

from rules.outcome import Outcome
from rules.refusal import Refusal
from rules.terrain import placing, shapes
from rules.terrain.ground import Ground, name_of
from rules.terrain.session import Listed, Session, listed
from rules.terrain.state import Piece


class Rearranged(Outcome, frozen=True, tag="terrain.rearranged"):
    change: Literal["added", "moved", "swapped", "removed"]
    piece: Listed
    was: str = ""


def _warn_of_faults(session: Session, ground: Ground, piece: Piece) -> None:
    for fault in ground.faults(piece) if piece.x is not None else ():
        session.scene.warn(f"{name_of(piece).capitalize()} {fault}.")


def add(session: Session, kind: str, place: str | None, physical: bool = False) -> list[Outcome]:
    if session.scene.battle.layout is None:
        session.new_ground("", physical=physical)
    ground, rng = session.ground(), session.scene.dice.rng
    if place and ground.layout.physical:
        raise Refusal("This table has no positions.", f"/terrain add kind:{kind}")
    piece, where = (
        ground.new_piece(session.tables.find_kind(kind)),
        placing.read_place(place, ground),
    )
    if where.point:
        placing.put_regardless(ground, piece, where.point, rng)
    else:
        placing.put_or_refuse(ground, piece, where, rng)
    _warn_of_faults(session, ground, piece)
    return [Rearranged("added", listed(ground, piece))]


def move(session: Session, typed: str, place: str | None, turn: int) -> list[Outcome]:
    ground = session.ground()
    piece = ground.find(typed)
    if ground.layout.physical:
        raise Refusal("This table has no positions, so just move the piece.", "/terrain show")
    if not (place or turn):
        raise Refusal(
            "Say where it goes, or how far it turns.",
            f"/terrain move piece:{piece.number} place:10,8",
        )
    where = placing.read_place(place, ground)
    if where.point:
        piece.x, piece.y = where.point
    elif place:
        placing.put_or_refuse(ground, piece, where, session.scene.dice.rng)
    shapes.turn(piece, turn)
    piece.came_from = None
    _warn_of_faults(session, ground, piece)
    return [Rearranged("moved", listed(ground, piece))]


def swap(session: Session, typed: str, kind: str) -> list[Outcome]:
    ground = session.ground()
    piece = ground.find(typed)
    was, piece.kind = piece.kind, session.tables.find_kind(kind)
    piece.going = piece.waits_for = None
    placing.refit(ground, piece, session.scene.dice.rng)
    _warn_of_faults(session, ground, piece)
    if ground.layout.region and piece.picked:
        entries = [entry for entry in ground.region.choices if piece.kind in entry.kinds]
        if not entries or ground.room(entries[0]) < 0:
            session.scene.warn(f"That is more {piece.kind} than {ground.layout.region} allows.")
    return [Rearranged("swapped", listed(ground, piece), was)]


def remove(session: Session, typed: str) -> list[Outcome]:
    ground = session.ground()
    piece = ground.find(typed)
    ground.pieces.remove(piece)
    return [Rearranged("removed", listed(ground, piece))]
