"""Data sets, a reward function and a tool for TRL's `GRPOTrainer`. TRL itself is not imported."""

from .feed import Feed
from .reward import Reward
from .rows import dataset

__all__ = ["Feed", "Reward", "dataset"]
