from arraygym.integrations.verifiers.environment import CodeEnv
from arraygym.integrations.verifiers.harness import ChatHarness

from .taskset import PandasTasksTaskset

__all__ = ["ChatHarness", "CodeEnv", "PandasTasksTaskset"]
