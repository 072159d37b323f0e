import pytest
from support.problems import FUNCTION, IN_PLACE, SCRIPT

from arraygym import suites
from arraygym.replies.select import Extractor


@pytest.fixture(scope="session")
def extractors(problems):
    ids = (SCRIPT, FUNCTION, IN_PLACE)
    return [Extractor(suites.find(task_id, ds1000=problems).program) for task_id in ids]
