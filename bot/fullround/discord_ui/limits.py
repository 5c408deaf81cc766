"""Discord's own limits, in characters unless they are counts. discord.py checks few of them."""

CONTENT = 2_000
EMBED_TEXT = 4_096
FOOTER = 1_024
"""Discord allows 2,048, but only 6,000 for the whole embed."""
ALT_TEXT = 1_024
FILES = 10

BUTTON_LABEL = 80
MENU_PROMPT = 150
CHOICE = 100
CHOICES = 25
FORM_TITLE = 45

DESCRIPTION = 100
OPTION_TEXT = 6_000
