"""Moving through friends or over everything, which a unit may do only if it ends clear."""

from rules.model.battle import Unit
from rules.table import geometry
from rules.table.board import Obstacle
from rules.table.geometry import Pose
from rules.table.surroundings import Surroundings
from rules.table.table_rules import MoveAllowance

_STEP = 0.25  # inches between the places where it tries to stop


def in_its_path(
    around: Surroundings, unit: Unit, allowance: MoveAllowance, charging: Unit | None = None
) -> Surroundings:
    """Return those of the surroundings that stop the unit on its way, or on its way to a charge."""

    def is_no_friend(obstacle: Obstacle) -> bool:
        return obstacle.unit is None or obstacle.unit.colour != unit.colour

    if allowance.passes == "everything":
        return around.keeping(lambda obstacle: charging is not None and obstacle.unit is charging)
    if allowance.passes == "friends" and charging is None:
        return around.keeping(is_no_friend)
    return around


def furthest_landing(
    around: Surroundings, unit: Unit, start: Pose, bearing: float, span: tuple[float, float]
) -> float | None:
    """Return the greatest distance within `span` at which the unit would be clear, if any.

    It is clear if it is on nothing, and has kept its distance from every enemy.
    """
    board, (least, far) = around.board, span
    margin = 2 * board.terrain.on_table.keep_off * board.table.per_inch
    width, depth = around.size
    enemies = [form for other, form in around.units if other.colour != unit.colour]
    while far > least:
        pose = start.shifted(bearing, far)
        with_a_margin = geometry.core(pose, (width + margin, depth + margin))
        if not (around.in_the_way(pose) or any(form.overlaps(with_a_margin) for form in enemies)):
            return far
        far -= _STEP * board.table.per_inch
    return None
