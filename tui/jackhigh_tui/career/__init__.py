"""What a player's games add up to: a rating, trends and a tour. It knows no screen and no sport."""
