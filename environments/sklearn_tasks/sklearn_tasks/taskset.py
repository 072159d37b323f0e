"""25 seeded scikit-learn tasks, a validation split and an endless train split of variants."""

import verifiers.v1 as vf

from arraygym.integrations.verifiers.environment import CodeTask, OwnSuiteConfig, SuiteLoader


class SklearnTasksTaskset(SuiteLoader, vf.Taskset[CodeTask, OwnSuiteConfig]):
    SUITE = "sklearn-tasks"
