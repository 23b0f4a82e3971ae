"""The mathematics: problems, linkages, the engine and its trace. NumPy only."""
