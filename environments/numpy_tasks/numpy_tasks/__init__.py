from arraygym.integrations.environment import CodeEnv
from arraygym.integrations.harness import ChatHarness

from .taskset import NumpyTasksTaskset

__all__ = ["ChatHarness", "CodeEnv", "NumpyTasksTaskset"]
