"""The benchmark's baseline: a discord.py bot with the same command, which only answers."""

import os

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
units = app_commands.Group(name="unit", description="Units")


@units.command(name="set", description="Answers")
async def answer(interaction: discord.Interaction, unit: str, damage: int) -> None:
    await interaction.response.send_message(f"{unit} has {damage}")


if __name__ == "__main__":
    tree.add_command(units)
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
