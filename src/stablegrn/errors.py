"""The error that a user can put right."""


class InputError(ValueError):
    """Input that cannot be used. The message names the file, gene or sample, and the cure."""
