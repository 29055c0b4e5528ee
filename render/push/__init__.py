"""The wording and controls of push close combat."""

from render.push import outcomes as outcomes  # importing it registers the wording
