"""Tables with no logic: the built-in abilities as TOML, weapons, and spell names."""
