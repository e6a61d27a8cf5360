"""The requirements file: what is wanted. Each document kind adds a block under its own name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, create_model

from merit import resources, schema
from merit.blanks.settings import WritingSettings
from merit.blueprint.photo_options import PhotoOptions
from merit.content.kind import kind_names, load_kind
from merit.errors import MeritError, nearest
from merit.schema import Section
from merit.template import PageSettings


class Settings(Section):
    """The part of requirements that holds for every kind."""

    seed: int = Field(0, ge=0, lt=2**63)
    pages: PageSettings = PageSettings()
    photos: PhotoOptions = Field(default_factory=PhotoOptions)


@dataclass(frozen=True)
class Requirements:
    path: Path
    settings: Settings
    kinds: dict[str, Section]  # the options of each kind that the file names


def find_source(source: str | Path) -> Path:
    """A file, or the name of a shipped requirements file."""
    if Path(source).is_file():
        return Path(source)
    shipped = {path.stem: path for path in resources.REQUIREMENTS.glob("*.yaml")}
    if str(source) in shipped:
        return shipped[str(source)]
    hint = nearest(Path(source).stem, shipped)
    raise MeritError(f"{source}: no such file, and no shipped requirements of that name; {hint}")


def load_requirements(path: Path, seed: int | None = None) -> Requirements:
    data = schema.read_yaml(path)
    if not isinstance(data, dict):
        raise MeritError(f"{path}: expected keys such as 'seed' and 'transcripts'")
    # Only the kinds in use are imported; the others are named so that a typo gets its hint.
    blocks: dict[str, Any] = {
        name: (load_kind(name).options, ...) if name in data else (None, None) for name in kind_names()
    }
    model = create_model("Requirements", __base__=Settings, **blocks)
    checked = schema.check(data if seed is None else data | {"seed": seed}, model, path)
    settings = Settings.model_construct(**{name: getattr(checked, name) for name in Settings.model_fields})
    return Requirements(path, settings, {name: getattr(checked, name) for name in blocks if name in data})


def writing_in(settings: Settings, mode: str | None) -> Settings:
    """With another mode of writing, as `--writing` gives it."""
    asked = schema.check({"mode": mode}, WritingSettings, Path("writing"))
    pages = settings.pages.model_copy(update={"writing": asked.over(settings.pages.writing)})
    return settings.model_copy(update={"pages": pages})


def load_settings(path: Path | None, seed: int | None) -> Settings:
    """Settings for documents that come from elsewhere than a requirements file."""
    if path:
        return load_requirements(path, seed).settings
    return schema.check({"seed": seed or 0}, Settings, Path("the options"))
