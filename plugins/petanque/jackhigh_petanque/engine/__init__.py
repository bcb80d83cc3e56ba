"""The event-driven engine. It knows no rule of the game. Only `bodies` imports without numba."""
