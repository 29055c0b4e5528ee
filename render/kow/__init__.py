"""The wording and controls of Kings of War."""

from render.kow import fighting as fighting  # importing these registers the wording
from render.kow import orders as orders
