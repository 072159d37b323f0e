"""Tell the sandbox how to run the jobs of this folder. Each template imports this."""

from ..core import jobs
from ..sandbox.child import JOBS
from . import answer_key, build, trial

JOBS[jobs.BuildKey] = build.build
JOBS[jobs.RunChecker] = answer_key.run_checker
JOBS[jobs.TryMutants] = trial.try_mutants
