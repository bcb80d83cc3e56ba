"""The Laws of the Sport of Bowls, applied to what the engine saw."""
