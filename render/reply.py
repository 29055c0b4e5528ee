"""A message as the cogs hand it over: text, controls and files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from render.text import code, escape, lines
from rules.model.refusal import Advice, Refusal

MENU_SIZE = 25
ROW_SIZE = 5
FORM_SIZE = 5

# What must be unchanged for a control to work: the step of the turn sequence, the turn,
# the last action, only the battle, or nothing, for one tap or for any number.
# A `shared` control lasts for the step too, but takes more than one player's tap.
Lasts = Literal["step", "shared", "turn", "action", "battle", "once", "always"]


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    args: tuple[str, ...] = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    lasts: Lasts = "step"


@dataclass(frozen=True)
class Option:
    """One choice in a menu."""

    value: str
    label: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """A drop-down menu. The handler of `action` is passed `args`, then the values chosen."""

    placeholder: str
    action: str
    args: tuple[str, ...]
    options: Sequence[Option]
    lasts: Lasts = "step"
    picks: tuple[int, int] = (1, 1)  # the fewest and the most


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Box:
    """One box of text in a form."""

    label: str
    placeholder: str
    description: str = ""
    one_line: bool = False
    required: bool = True
    text: str = ""  # what it opens with
    longest: int = 4000


@dataclass(frozen=True)
class Form:
    """A pop-up form. The handler of `action` is passed `args`, then the text of each box."""

    title: str
    boxes: Sequence[Box]
    action: str
    args: tuple[str, ...] = ()
    upload: tuple[str, str] | None = None  # the label and description of a place to attach a file


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    alt_text: str | None = None


@dataclass(frozen=True)
class Drawn:
    """The moment of a battle that controls were drawn for."""

    battle: int = 0
    seq: int = 0
    step: int = 0
    turn: int = 0
    action: int = 0

    def stamp(self, lasts: Lasts) -> str:
        """Return the mark that a control carries. It is stale once the battle's mark differs."""
        stamps = {
            "step": f"s{self.step}",
            "shared": f"e{self.step}",
            "turn": f"t{self.turn}",
            "action": f"a{self.action}",
            "battle": "b",
            "once": "o",
            "always": "-",
        }
        return stamps[lasts]


@dataclass(frozen=True)
class Reply:
    text: str = ""
    rows: Sequence[Row] = ()
    drawn: Drawn = Drawn()
    private: bool = False
    in_place: bool = False  # rewrite the message that was tapped; with no text, only its controls
    files: Sequence[File] = ()
    picture: Callable[[], File] | None = None  # drawn last, on another thread
    ping: Sequence[int] = ()
    form: Form | None = None  # where Discord allows no form, the text is sent in its place
    # Sent first, in private: anyone can read the options of a command answered in public.
    confided: str = ""
    most_messages: int = 3  # a text that needs more is attached as a file


def menus(
    placeholder: str, action: str, args: tuple[str, ...], options: Sequence[Option], lasts: Lasts
) -> list[Row]:
    """Return as many menus as the options need, each saying which part it holds."""
    parts = [options[i : i + MENU_SIZE] for i in range(0, len(options), MENU_SIZE)]
    rows: list[Row] = []
    for part in parts:
        span = f" ({part[0].value} to {part[-1].value})" if len(parts) > 1 else ""
        rows.append(Menu(placeholder + span, action, args, part, lasts))
    return rows


def refused(refusal: Refusal) -> Reply:
    """Return the private reply that gives a refusal's cause, its details and what to try."""
    text = lines(f"🚫 {escape(refusal.cause)}", *(f"- {escape(each)}" for each in refusal.details))
    if refusal.details:
        text += "\n"  # a blank line ends the list
    is_advice = isinstance(refusal.example, Advice)
    example = escape(refusal.example) if is_advice else code(refusal.example)
    return Reply(f"{text}\nTry {example}", private=True)


def apology(reference: str, *, recorded: bool) -> Reply:
    """Return the reply to an unexpected error. `recorded` is whether anything was stored."""
    state = (
        "I could not show the result, but anything rolled or changed stands."
        " In a battle, `/battle log` has it."
        if recorded
        else "Nothing has changed, so you can try again."
    )
    return Reply(
        f"😓 Sorry, something went wrong on my side. {state}\n-# Reference {code(reference)}",
        private=True,
    )
