import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside():
    """Other people's files, which are not part of the repository."""
    if not os.environ.get("MERIT_OUTSIDE_DATA"):
        pytest.skip("MERIT_OUTSIDE_DATA is not set")
    return Path(os.environ["MERIT_OUTSIDE_DATA"])


@pytest.fixture(scope="session")
def office():
    from merit.digital.docx.office import Office

    with Office() as running:
        yield running


@pytest.fixture
def print_docx(office, tmp_path):
    """Print a python-docx document, or a .docx file, with `values`. Other arguments are template settings."""
    from merit.digital.press import Press
    from merit.model import Document
    from merit.template import PageSettings, Template

    def print_(document, values, dpi=200, characters=False, **template):
        path = document if isinstance(document, Path) else tmp_path / "form.docx"
        if path is not document:
            document.save(path)
        press = Press(
            Template(name="form", docx=str(path), **template),
            PageSettings(dpi=dpi, characters=characters),
            office,
        )
        return press.print(Document("form_000000", "form", 0, values), seed=0)

    return print_


@pytest.fixture(scope="session")
def small_run(tmp_path_factory):
    """Two documents of each quickstart school, with small photos. Copy it before changing it."""
    import merit
    from merit import resources

    folder = tmp_path_factory.mktemp("small")
    requirements = folder / "small.yaml"
    quickstart = (resources.REQUIREMENTS / "quickstart.yaml").read_text()
    requirements.write_text(quickstart + "photos: {size: [720, 960]}\n")
    assert merit.generate(requirements, folder / "run", limit=2, workers=1).ok
    return folder / "run"
