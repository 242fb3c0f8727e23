import shutil

import pytest


@pytest.fixture
def stored(request, tmp_path, monkeypatch):
    """A copy of the module's STORED as the working folder, with the library in its place."""
    folder = shutil.copytree(request.module.STORED, tmp_path / "stored")
    (folder / "library").rename(folder / "blokus-fast")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    monkeypatch.chdir(folder)
    return folder
