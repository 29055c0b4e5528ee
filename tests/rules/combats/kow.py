from rules.games.kow.combat import Attacked


def scored_by(outcome):
    """A unit attacks once in a turn, whether it shoots or strikes."""
    return [outcome.attacker.id] if isinstance(outcome, Attacked) else []
