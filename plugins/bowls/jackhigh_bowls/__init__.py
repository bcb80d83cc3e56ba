"""Lawn bowls."""
