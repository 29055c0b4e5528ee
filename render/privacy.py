"""What `/privacy` says."""

from typing import Literal

Scope = Literal["me", "server"]


def notice(days_kept: int) -> str:
    return f"""\
## What I keep
- Your Discord id and display name, your seats, and your part in any campaign.
- Each battle: its armies, terrain, and every roll and change with who made it and when.
- Your notes, photos (without their location), sealed orders, saved armies and scenarios.
- Your orders to a campaign's GMs, and their whispers to you.
- A server's house rules and campaigns, and when a battle's reminder is due.

I read no messages, only the commands and buttons given to me. All of it stays in one file with \
whoever hosts me, who may also keep backups. Anyone who can use me in a channel can read and \
export its battles. A server's data is purged {days_kept} days after it removes me."""


WARNINGS: dict[Scope, str] = {
    "me": """\
**Erase your data, in every server?** That is your name and id, your seats, notes, photos, sealed \
orders, orders to GMs, whispers to or from you, saved armies and scenarios. Battles stay for those \
you played, with your actions under no name; so do the names and honours of your units, the \
labels of your rolls, and orders once revealed in them. A \
battle or campaign keeps any scenario that you gave it. What others wrote about you, copies that \
others imported, and messages already posted are not deleted. \
**It cannot be undone.**""",
    "server": """\
**Erase this server's data?** That is every battle, live or finished, with its notes and photos, \
and every campaign and house rule. Members' saved armies and scenarios are their own, and stay. \
Messages already posted are not deleted. **It cannot be undone.**""",
}
