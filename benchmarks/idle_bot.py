"""The floor for latency.py: a discord.py bot whose one command does nothing but answer."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))


@discord.app_commands.CommandTree(client).command()
async def nothing(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("Done.")


if __name__ == "__main__":
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
