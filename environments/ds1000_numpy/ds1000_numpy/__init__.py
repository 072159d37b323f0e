from arraygym.integrations.environment import CodeEnv
from arraygym.integrations.harness import ChatHarness

from .taskset import Ds1000NumpyTaskset

__all__ = ["ChatHarness", "CodeEnv", "Ds1000NumpyTaskset"]
