"""A replay as a GIF. It takes seconds of processor time, so call it in a worker."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from render.history.score import RunningScore
from render.replay.frames import Stage
from render.replay.scenes import Scene
from render.table.symbols import FILLS, FIRE, GOLD, LETTERS
from render.terrain.canvas import INK, PAPER
from rules.model.battle import Result

# The width, and about the most frames, of each try at fitting the upload limit.
_SIZES = ((720, 320), (560, 200), (400, 100), (240, 50))
_FEWEST_FRAMES, _MOST_FRAMES = 2, 10  # for the moves or the blows of one scene
# In milliseconds.
_PART, _PAUSE, _OPENING, _CLOSING = 600, 250, 1200, 4000


def animate(scenes: Sequence[Scene], opening: RunningScore, limit: int) -> bytes | None:
    """Return the largest GIF that is within `limit` bytes, or None if not even the least is."""
    for width, most_frames in _SIZES:
        gif = _encoded(scenes, opening, Stage(scenes, width), most_frames)
        if len(gif) <= limit:
            return gif
    return None


def _encoded(scenes: Sequence[Scene], opening: RunningScore, stage: Stage, most: int) -> bytes:
    frames: list[Image.Image] = []
    durations, palette = [], None
    for frame, duration in _frames(scenes, opening, stage, most):
        # One palette throughout lets the file hold only what changes from frame to frame.
        palette = palette or _palette_for(frame)
        frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(duration)
    saved = BytesIO()
    frames[0].save(
        saved, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return saved.getvalue()


def _frames(
    scenes: Sequence[Scene], score: RunningScore, stage: Stage, most: int
) -> Iterator[tuple[Image.Image, int]]:
    """Yield each frame with how long it is shown."""
    parts = max(1, sum(scene.has_moves + scene.has_blows for scene in scenes))
    count = min(max(most // parts, _FEWEST_FRAMES), _MOST_FRAMES)
    shares = [step / count for step in range(1, count + 1)]
    yield stage.frame(scenes[0], score, f"Turn {scenes[0].turn}", 0, 0), _OPENING
    for scene in scenes:
        moments = [(share, 0.0) for share in shares if scene.has_moves]
        moments += [(1.0, share) for share in shares if scene.has_blows]
        for moment in moments:
            is_last = moment == moments[-1]
            score = scene.score if is_last else score
            frame = stage.frame(scene, score, f"Turn {scene.turn}", *moment)
            yield frame, _PART // count + _PAUSE * is_last
    last = scenes[-1]
    battle = last.ending.battle
    yield stage.frame(last, last.score, _verdict(battle.result, battle.turn), 1, 1), _CLOSING


def _verdict(result: Result | None, turn: int) -> str:
    if result is None or result.kind == "unfinished":
        return f"Turn {turn}"
    return f"{result.winner.title()} wins" if result.winner else "A draw"


def _palette_for(frame: Image.Image) -> Image.Image:
    """Choose the colours of the first frame, and those that only later frames have."""
    sample = frame.copy()
    draw = ImageDraw.Draw(sample, "RGBA")
    inks = [*FILLS.values(), *LETTERS.values(), FIRE, GOLD, INK, PAPER]
    side = frame.width // len(inks)
    for column, ink in enumerate(inks):
        for row, opacity in enumerate((255, 190, 120, 60), 2):
            top = row * side // 2
            draw.rectangle(
                (column * side, top, (column + 1) * side, top + side // 4), (*ink[:3], opacity)
            )
    return sample.quantize(255, Image.Quantize.FASTOCTREE)
