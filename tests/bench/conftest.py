import shutil

import pytest


@pytest.fixture
def own_run(small_run, tmp_path):
    return shutil.copytree(small_run, tmp_path / "run")
