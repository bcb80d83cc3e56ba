"""This home's side of games on other machines. It knows no screen."""
