import numpy as np

import jackhigh as jh

head = {"sport": "bowls", "jack": [0, 28], "ball": [{"side": "b", "at": [0.3, 28.4]}]}
game, state = jh.position(head, jh.Registry())
draw = game.aim(state, jh.Choice("draw", (0, 28)))
heads = game.batch(state, game.scatter(state, draw, "club", np.random.default_rng(1), 10_000))
print(heads.balls[:, -1].shape)  # Where each bowl finished: (10000, 3)
print(f"A club player takes the shot {np.mean(heads.lead > 0):.0%} of the time")
