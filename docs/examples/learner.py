"""A small policy that learns by playing itself. It needs Jackhigh's `envs` extra.

python learner.py petanque
jackhigh arena petanque learner:county textbook:county --plugin learner.py
"""

import argparse
from pathlib import Path

import numpy as np

from jackhigh import hookimpl
from jackhigh.envs import PolicyOpponent, VectorEnv

WEIGHTS = Path(__file__).with_suffix(".npz")
HIDDEN, MINIBATCHES, RATE, CURIOSITY = 64, 8, 0.003, 0.15
# It chooses a shot, and one of these spots around the shot's mark. An action of 1 is 3 m.
SPOTS = np.array([(0, 0), (0, -0.15), (0, 0.15), (0, 0.45), (-0.12, 0), (0.12, 0)]) / 3


def think(net, observations):
    """The layers of the network, then the value of each head and the score of each option."""
    inputs = np.tanh(np.hstack([observations / 10, observations, observations * 4]))
    hidden = np.maximum(inputs @ net["w1"] + net["b1"], 0)
    out = hidden @ net["w2"] + net["b2"]
    return inputs, hidden, out[:, 0], out[:, 1:]


def actions_for(scores):
    shot, spot = np.divmod(scores.argmax(axis=1), len(SPOTS))
    return np.hstack([SPOTS[spot], np.eye(scores.shape[1] // len(SPOTS))[shot]])


def policy(net):
    return lambda observations: actions_for(think(net, observations)[3])


def gradients(net, observations, chosen, targets, curiosity):
    """Of an actor-critic's loss: towards the targets, and the options that beat their value."""
    inputs, hidden, values, scores = think(net, observations)
    logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    chances, surprise = np.exp(logs), (targets - values)[:, None]
    actor = surprise * (chances - np.eye(scores.shape[1])[chosen])
    actor += curiosity * chances * (logs - (chances * logs).sum(axis=1, keepdims=True))
    out = np.hstack([-surprise, actor]) / len(targets)
    back = out @ net["w2"].T * (hidden > 0)
    return {"w1": inputs.T @ back, "b1": back.sum(0), "w2": hidden.T @ out, "b2": out.sum(0)}


def train(sport, skill, steps, envs):
    rng, net = np.random.default_rng(0), {}
    env = VectorEnv(sport, num_envs=envs, skill=skill, opponent=policy(net))
    inputs, outputs = 3 * len(env.observation_names), 1 + len(SPOTS) * len(env.action_names[2:])
    net["w1"], net["b1"] = rng.normal(0, inputs**-0.5, (inputs, HIDDEN)), np.zeros(HIDDEN)
    net["w2"], net["b2"] = np.zeros((HIDDEN, outputs)), np.zeros(outputs)
    means, squares = dict.fromkeys(net, 0.0), dict.fromkeys(net, 0.0)
    (seen, _), restarting = env.reset(seed=0), np.zeros(envs, bool)
    for step in range(steps):
        scores = think(net, seen)[3]
        scores += rng.gumbel(size=scores.shape)  # The best is then a sample of their softmax.
        after, rewards, over, _, _ = env.step(actions_for(scores))
        targets = np.where(over, rewards, think(net, after)[2])
        played, left = rng.permutation(np.flatnonzero(~restarting)), 1 - step / steps
        for rows in filter(len, np.array_split(played, MINIBATCHES)):
            batch = seen[rows], scores[rows].argmax(axis=1), targets[rows]
            for name, slope in gradients(net, *batch, CURIOSITY * left).items():
                # Adam. Its rate, like the curiosity, falls to nothing by the last step.
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.01 * (slope**2 - squares[name])
                net[name] -= RATE * left * means[name] / (squares[name] ** 0.5 + 1e-8)
        seen, restarting = after, over
    return net


@hookimpl
def jackhigh_opponents():
    if not WEIGHTS.exists():
        raise FileNotFoundError(f"train it first, with: python {Path(__file__).name} SPORT")
    with np.load(WEIGHTS) as saved:
        return [PolicyOpponent("learner", policy(dict(saved)))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the policy, and save it beside this file.")
    parser.add_argument("sport")
    parser.add_argument("--skill", default="county")
    parser.add_argument("--steps", type=int, default=800, help="0 saves it untrained.")
    parser.add_argument("--envs", type=int, default=4096)
    np.savez(WEIGHTS, **train(**vars(parser.parse_args())))
    print(f"Saved {WEIGHTS.name}")
