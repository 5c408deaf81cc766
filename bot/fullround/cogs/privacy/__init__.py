"""Deleting data: on request, and after a server has gone."""
