"""The wording and controls of Blitzkrieg Commander."""

from render.bkc import outcomes as outcomes  # importing it registers the wording
