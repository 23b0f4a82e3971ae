"""Rosters, assignments, submissions and gradebooks."""
