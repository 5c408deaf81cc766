"""Conditions, feats, qualities, traits and spells as data, and the effects that they give."""
