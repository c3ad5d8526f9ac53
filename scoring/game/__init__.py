"""A game round the table. Each kind of game has a rotation, which owns its state, entries and questions."""
