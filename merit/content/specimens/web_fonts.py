"""Install the specimen sheets' Google Fonts for this user: `python -m merit.content.specimens.web_fonts`.

npm fetches them, and nothing in its packages is run.
"""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont

from merit.errors import MeritError
from merit.files import write_bytes
from merit.schema import asset

_CAPITAL_EMS = 0.7
_CUTS = {"400-normal": "Regular", "400-italic": "Italic", "700-normal": "Bold", "700-italic": "Bold Italic"}


def install(folder: Path) -> int:
    """Returns the number of files."""
    if not shutil.which("npm"):
        raise MeritError("these fonts are fetched by npm, which is not installed")
    table, count = asset("specimens"), 0
    families = sorted({family for group in table["web_fonts"].values() for family in group})
    packages = [f"@fontsource/{_slug(family)}@{table['fontsource']}" for family in families]
    with TemporaryDirectory() as scratch:
        command = ["npm", "pack", "--ignore-scripts", "--loglevel", "error", *packages]
        fetched = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if fetched.returncode:
            raise MeritError(f"npm could not fetch the fonts: {fetched.stderr.strip()}")
        for family, archive in zip(families, fetched.stdout.split(), strict=True):
            for name, data in fonts_in(Path(scratch, archive), family):
                write_bytes(folder / name, data)
                count += 1
    return count


def fonts_in(archive: Path, family: str) -> Iterator[tuple[str, bytes]]:
    """The names and contents of files that LibreOffice can use."""
    wanted = {f"package/files/{_slug(family)}-latin-{cut}.woff": style for cut, style in _CUTS.items()}
    with tarfile.open(archive) as package:
        for member in package:
            if (style := wanted.get(member.name)) and (file := package.extractfile(member)):
                yield f"{_slug(family)}-{_slug(style)}.ttf", _unpacked(file.read(), family, style)


def _unpacked(woff: bytes, family: str, style: str) -> bytes:
    """Its capitals get the usual height, as those of handwriting fonts range from half of that to double."""
    font, file = TTFont(io.BytesIO(woff), recalcBBoxes=False, recalcTimestamp=False), io.BytesIO()
    glyphs = font.getGlyphSet()
    glyphs[font.getBestCmap()[ord("H")]].draw(pen := BoundsPen(glyphs))
    font.flavor, font["head"].unitsPerEm = None, round(pen.bounds[3] / _CAPITAL_EMS)
    # A cut of a variable font keeps the name of that font's first cut, such as "Thin".
    font["name"].names = [name for name in font["name"].names if name.nameID not in (1, 2, 4, 6, 16, 17)]
    whole = f"{family} {style}"
    for number, text in {1: family, 2: style, 4: whole, 6: whole.replace(" ", "")}.items():
        font["name"].setName(text, number, 3, 1, 0x409)
    font.save(file)
    return file.getvalue()


def _slug(name: str) -> str:
    return name.lower().replace(" ", "-")


if __name__ == "__main__":
    home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "fonts/merit")
    try:
        print(f"{install(home)} fonts are in {home}. Delete that folder to remove them.")
    except MeritError as error:
        sys.exit(str(error))
