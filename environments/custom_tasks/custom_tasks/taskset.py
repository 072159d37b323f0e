"""Your own tasks, from a task file or an installed suite."""

import verifiers.v1 as vf
from pydantic import model_validator

from arraygym import InputError
from arraygym.integrations.verifiers.environment import CodeTask, OwnSuiteConfig, SuiteLoader
from arraygym.suites.registry import task_file


class CustomTasksConfig(OwnSuiteConfig):
    suite: str | None = None
    """A task file, or the name of an installed suite."""

    @model_validator(mode="after")
    def _give_the_file_to_the_grader(self) -> "CustomTasksConfig":
        # A server's workers get the task's config, and not this one.
        for file in task_file(self.suite):
            self.task = self.task.model_copy(update={"tasks": file})
        return self


class CustomTasksTaskset(SuiteLoader, vf.Taskset[CodeTask, CustomTasksConfig]):
    def suite(self) -> str:
        if not (suite := self.config.suite or self.config.task.tasks):
            raise InputError("name a task file or an installed suite with --env.taskset.suite")
        return str(suite)
