"""DS-1000 over all seven libraries, less the problems that cannot be graded here."""

from typing import Any

import verifiers.v1 as vf

from arraygym.integrations.verifiers.environment import CodeTask, Ds1000Config, SuiteLoader


class Ds1000AllConfig(Ds1000Config):
    libraries: list[str] = []
    """Of numpy, pandas, scipy, sklearn, matplotlib, pytorch and tensorflow."""
    include_gameable: bool = False
    """Also keep the problems whose checker must run beside the solution, such as Matplotlib's."""

    def filters(self) -> dict[str, Any]:
        return {**super().filters(), "categories": self.libraries}

    def screening(self) -> dict[str, bool]:
        return {**super().screening(), "live": self.include_gameable}


class Ds1000AllTaskset(SuiteLoader, vf.Taskset[CodeTask, Ds1000AllConfig]):
    SUITE = "ds1000"
