from arraygym.integrations.environment import CodeEnv
from arraygym.integrations.harness import ChatHarness

from .taskset import Ds1000AllTaskset

__all__ = ["ChatHarness", "CodeEnv", "Ds1000AllTaskset"]
