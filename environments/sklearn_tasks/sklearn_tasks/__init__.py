from arraygym.integrations.environment import CodeEnv
from arraygym.integrations.harness import ChatHarness

from .taskset import SklearnTasksTaskset

__all__ = ["ChatHarness", "CodeEnv", "SklearnTasksTaskset"]
