"""Exercises, answers and their marking. Causes are data here; lessons put them in words."""
