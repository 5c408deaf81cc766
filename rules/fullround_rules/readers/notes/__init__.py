"""Notes as Obsidian keeps them: front matter, Fantasy Statblocks' code blocks, and Markdown."""
