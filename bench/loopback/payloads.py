"""The least that discord.py takes for a user, a message and an interaction."""

from typing import Any, NamedTuple

Json = dict[str, Any]
TOKEN, BOT_ID, GUILD_ID = "loopback-token", "42", "7"
_WHEN = "2026-01-01T00:00:00+00:00"
_MANAGE_SERVER = 1 << 5


class Member(NamedTuple):
    id: int
    manager: bool = False


def user(user_id: object) -> Json:
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


APPLICATION: Json = {
    "id": BOT_ID,
    "name": "umpire",
    "description": "",
    "icon": None,
    "verify_key": "",
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(BOT_ID),
}


def message(message_id: int, channel: int) -> Json:
    lists: Json = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
    flags = dict.fromkeys(("tts", "pinned", "mention_everyone"), False)
    ids = {"id": str(message_id), "channel_id": str(channel), "author": user(BOT_ID)}
    return (
        ids
        | lists
        | flags
        | {"type": 0, "content": "", "timestamp": _WHEN, "edited_timestamp": None}
    )


def command(name: str, options: Json) -> Json:
    kinds = {str: 3, int: 4, bool: 5, Member: 6, float: 10}
    given = [
        {
            "name": key,
            "type": kinds[type(value)],
            "value": str(value.id) if isinstance(value, Member) else value,
        }
        for key, value in options.items()
    ]
    users = {
        str(value.id): user(value.id) for value in options.values() if isinstance(value, Member)
    }
    root, *leaf = name.split()
    nested = [{"name": leaf[0], "type": 1, "options": given}] if leaf else given
    return {"id": "1", "type": 1, "name": root, "options": nested, "resolved": {"users": users}}


def interaction(event_id: int, member: Member, channel: int, data: Json) -> Json:
    is_a_tap = "custom_id" in data
    return {
        "id": str(event_id),
        "application_id": BOT_ID,
        "type": 3 if is_a_tap else 2,
        "token": f"interaction-{event_id}",
        "version": 1,
        "guild_id": GUILD_ID,
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
        "member": {
            "user": user(member.id),
            "roles": [],
            "joined_at": _WHEN,
            "flags": 0,
            "permissions": str(_MANAGE_SERVER * member.manager),
        },
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    } | ({"message": message(1, channel)} if is_a_tap else {})
