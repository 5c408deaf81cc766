"""What every cog builds on: requests, sessions, permissions, names and worker processes."""
