"""Any sport as an environment for reinforcement learning, and a trained policy as an opponent."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    need = f"jackhigh.envs needs {error.name}: install Jackhigh with its extra, as jackhigh[envs]"
    raise ModuleNotFoundError(need, name=error.name) from None

from jackhigh.envs.one_seat import GymnasiumEnv
from jackhigh.envs.policy import PolicyOpponent
from jackhigh.envs.two_seats import PettingZooEnv
from jackhigh.envs.vector import VectorEnv

__all__ = ["GymnasiumEnv", "PettingZooEnv", "PolicyOpponent", "VectorEnv"]

gymnasium.register(
    "Jackhigh-v0", "jackhigh.envs:GymnasiumEnv", vector_entry_point="jackhigh.envs:VectorEnv"
)
