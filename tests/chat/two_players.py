"""Two remote players, who use only the newest controls, and only when the prompt names them."""

from random import Random

from discord import ButtonStyle

NEVER = ("Status", "🧭 Recap", "Undo", "Table", "Type", "Join", "Play another", "Coordinates…")


class TwoPlayers:
    """They attack whenever they can, close with the enemy, and else tap the green button."""

    def __init__(self, club, *, positions, seed=1):
        self.club, self.positions, self.rng = club, positions, Random(seed)
        self.players = {"red": club.red, "blue": club.blue}
        self.transcript = []

    async def fight(self, most_steps=600):
        for _ in range(most_steps):
            prompt = self.club.newest
            if "▶️" not in prompt:
                return prompt
            await self._act(prompt)
            assert self.club.newest is not prompt, self._story("nothing public came of that")
        raise AssertionError(self._story("the battle does not end"))

    def _story(self, fault):
        return "\n".join([fault, *map(repr, self.transcript[-6:])])

    def _named(self, prompt):
        line = next(line for line in reversed(prompt.text.splitlines()) if line.startswith("▶️"))
        named = [
            colour for colour, dot in (("red", "🔴"), ("blue", "🔵")) if dot in line.split(":")[0]
        ]
        assert named, self._story("the prompt names nobody")
        return named

    def _heard(self, said):
        self.transcript.append(said)
        assert not (said.refused or said.warnings or "⏪" in said), self._story("a control misled")
        return said

    async def _act(self, prompt):
        colour = self.rng.choice(self._named(prompt))
        said = await self._use_a_control(colour, prompt)
        # A private question is answered at once, and may lead to another.
        for _ in range(10):
            if not said.private:
                return
            said = await self._use_a_control(colour, said)

    async def _use_a_control(self, colour, said):
        player = self.players[colour]
        other = "Blue" if colour == "red" else "Red"
        buttons = [
            control
            for row in said.last.components
            for control in row["components"]
            if "label" in control and not control["label"].startswith(NEVER)
            if not control["label"].startswith(("☐", "☑")) and f" {other}" not in control["label"]
        ]
        menus = [menu for menu in said.menus if "formation" not in menu["placeholder"]]
        label = self._wanted(buttons, has_a_menu=bool(menus), private=said.private)
        if label is None:
            menu = menus[0]
            value = menu["options"][0]["value"]
            chosen = await player.actor.select(said.last, [value], custom_id=menu["custom_id"])
            return self._heard(self.club.heard(chosen))
        answer = self._heard(self.club.heard(await player.actor.click(said.last, label=label)))
        assert not answer.boxes, self._story(f"{label} asks for typing")
        return await self._plan(player, answer) if label == "Move…" else answer

    def _wanted(self, buttons, *, has_a_menu, private):
        """Return the label to tap, or None to pick the first entry of the first menu."""
        labels = [button["label"] for button in buttons]
        set_up = ["Sample", "Scatter all"] if self.positions else ["Sample", "Skip"]
        for words in [*set_up, "nearest", "Charge…", "Move…"]:
            if found := [label for label in labels if words in label]:
                return found[0]
        attacks = [b["label"] for b in buttons if ":pick:" in b["custom_id"]]
        green = [b["label"] for b in buttons if b["style"] == ButtonStyle.success.value]
        if private and has_a_menu and not green:
            return None
        return next(iter(attacks or green or ([] if has_a_menu else labels)), None)

    async def _plan(self, player, plan):
        """Take the first charge in the menu, if any, close in with the rest, and give it."""
        if charges := next((m for m in plan.menus if "Charge" in m["placeholder"]), None):
            plan = self._heard(await player.pick(charges["options"][0]["value"], plan))
        if "⚔️ Close in" in plan.buttons:
            plan = self._heard(await player.tap("Close in", plan))
        if "Left to shoot" in plan:
            plan = self._heard(await player.tap("Close in", plan))
        if "Give orders" not in plan.buttons:
            plan = self._heard(await player.tap("Hold", plan))
        return self._heard(await player.tap(self._way_to_give(plan), plan))

    def _way_to_give(self, plan):
        return "rest hold" if "Give; rest hold" in plan.buttons else "Give orders"
