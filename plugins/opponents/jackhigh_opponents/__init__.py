"""Computer players for any sport."""
