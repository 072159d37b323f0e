from arraygym.integrations.verifiers.environment import CodeEnv
from arraygym.integrations.verifiers.harness import ChatHarness

from .taskset import Ds1000NumpyTaskset

__all__ = ["ChatHarness", "CodeEnv", "Ds1000NumpyTaskset"]
