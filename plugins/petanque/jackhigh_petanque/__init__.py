"""Pétanque."""
