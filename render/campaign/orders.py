"""Wording a campaign's orders of both kinds, its whispers and its deadline."""

from collections.abc import Sequence

from render.campaign import wording
from render.reply import Box, Form
from render.text import bold, dotted, escape, lines, mentions, quotation
from rules.campaign import orders
from rules.campaign.state import Campaign, Letter, Member
from rules.common.orders import LONGEST
from rules.model.words import listed

MOST_MESSAGES = 12  # so that a round's orders can be read without opening a file
FILED = "-# Orders to the GMs stay secret. `/campaign letters` has them, and a new set begins."
_WHO_READS = "Only the GMs read them, at once. They are never revealed to the players."


def form_for_the_gms(campaign: Campaign, earlier: str) -> Form:
    box = Box(
        "Your orders, for the GMs", "We march by night", _WHO_READS, text=earlier, longest=LONGEST
    )
    title = f"For the GMs: {campaign.settings.name}"
    return Form(title, [box], "campaign.for-gms", (str(campaign.id),))


def receipt(text: str) -> str:
    return lines(
        "✉️ **You have sent these orders to the GMs.**", quotation(text), f"-# {_WHO_READS}"
    )


def awaited(campaign: Campaign, letters: Sequence[Letter]) -> str:
    """Return a sentence on whose orders are still to come."""
    if missing := orders.without_orders(campaign, letters):
        return f"Waiting for {listed(escape(member.name) for member in missing)}."
    if any(member.sealed is not None for member in campaign.players):
        return "All are in; a GM's `/orders reveal` opens those that are sealed."
    return "All are in; the GMs read them with `/orders show`."


def in_a_campaign(
    campaign: Campaign, letters: Sequence[Letter], asker: Member | None, *, is_a_gm: bool
) -> str:
    """Return what `/orders show` says: all that the asker may read, and whose are awaited."""
    parts = []
    if asker and asker.sealed:
        parts += ["🔒 **Yours, sealed.** No GM can read these:", quotation(asker.sealed)]
    for player, letter in orders.for_the_gms(campaign, letters).items():
        if asker and player == asker.id:
            parts += ["✉️ **Yours, for the GMs:**", quotation(letter.text)]
        elif is_a_gm:
            parts += [f"✉️ From {bold(campaign.by_id(player).name)}:", quotation(letter.text)]
    has_whispers = asker and any(each.gm and each.player == asker.id for each in letters)
    return lines(
        wording.title(campaign, "orders"),
        lines(*parts or ["There are none for you to read."]) + "\n",
        awaited(campaign, letters),
        wording.deadline_line(campaign),
        "-# `/campaign letters` has the GMs' whispers to you." if has_whispers else "",
    )


def whisper(campaign: Campaign, gm: Member, text: str) -> str:
    """Return the direct message that carries a whisper."""
    return lines(wording.title(campaign, f"🤫 a whisper from {bold(gm.name)}"), quotation(text))


def letters_page(campaign: Campaign, shown: Sequence[Letter], page: int, last_page: int) -> str:
    def one(letter: Letter) -> str:
        player = bold(campaign.by_id(letter.player).name)
        heading = f"✉️ {player} to the GMs"
        if letter.gm:
            heading = f"🤫 {bold(campaign.by_id(letter.gm).name)} to {player}"
        when = dotted([f"<t:{letter.at}:f>", f"round {letter.round}" if letter.round else ""])
        return lines(f"{heading} · {when}", quotation(letter.text))

    heading = wording.title(campaign, f"letters, page {page} of {last_page}, the newest first")
    return "\n\n".join([heading, *(map(one, shown) if shown else ["There are none for you."])])


def reminder(campaign: Campaign, missing: Sequence[int]) -> str:
    deadline = campaign.settings.deadline
    how = "`/campaign status`"
    if deadline and deadline.awaits == "orders":
        how = "`/orders seal`, outside any live battle's channel"
    return lines(
        wording.title(campaign, "a reminder"),
        wording.deadline_line(campaign),
        f"Still waiting for {mentions(missing)}: see {how}.",
    )


def note_for_the_gms(gms: Sequence[int], missing: Sequence[int]) -> str:
    who = f"Still missing: {mentions(missing)}." if missing else "Nobody is missing."
    return f"{mentions(gms)} {who}".strip()
