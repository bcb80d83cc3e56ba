"""The server that hosts games and a club, and the terminal's end of its socket."""
