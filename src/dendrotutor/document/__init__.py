"""The blocks that a lesson is made of, and the geometry of its figures."""
