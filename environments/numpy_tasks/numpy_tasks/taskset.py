"""100 NumPy problems in three forms each, a validation split and an endless train split."""

from typing import Any

import verifiers.v1 as vf

from arraygym.integrations.verifiers.environment import CodeTask, OwnSuiteConfig, SuiteLoader


class NumpyTasksConfig(OwnSuiteConfig):
    perturbations: list[str] = []
    """Of Origin, Surface and Semantic. The test split alone has them."""

    def filters(self) -> dict[str, Any]:
        return {**super().filters(), "perturbations": self.perturbations}


class NumpyTasksTaskset(SuiteLoader, vf.Taskset[CodeTask, NumpyTasksConfig]):
    SUITE = "numpy-tasks"
