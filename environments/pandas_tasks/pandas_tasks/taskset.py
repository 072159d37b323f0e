"""Questions on tables: a test split, a validation split and an endless train split of variants."""

import verifiers.v1 as vf

from arraygym.integrations.verifiers.environment import CodeTask, OwnSuiteConfig, SuiteLoader


class PandasTasksTaskset(SuiteLoader, vf.Taskset[CodeTask, OwnSuiteConfig]):
    SUITE = "pandas-tasks"
