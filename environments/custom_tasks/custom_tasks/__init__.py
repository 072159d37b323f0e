from arraygym.integrations.environment import CodeEnv
from arraygym.integrations.harness import ChatHarness

from .taskset import CustomTasksTaskset

__all__ = ["ChatHarness", "CodeEnv", "CustomTasksTaskset"]
