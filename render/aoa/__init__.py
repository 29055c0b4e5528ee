"""The wording and controls of Armies of Arcana."""

from render.aoa import outcomes as outcomes  # importing it registers the wording
