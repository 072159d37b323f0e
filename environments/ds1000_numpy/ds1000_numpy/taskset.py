"""DS-1000's 220 NumPy problems, less those that cannot be graded here."""

import verifiers.v1 as vf

from arraygym.integrations.verifiers.environment import CodeTask, Ds1000Config, SuiteLoader


class Ds1000NumpyTaskset(SuiteLoader, vf.Taskset[CodeTask, Ds1000Config]):
    SUITE = "ds1000-numpy"
