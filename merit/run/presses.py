"""Prints documents of any template, with one LibreOffice."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from merit.content.kind import kind_of
from merit.model import Document
from merit.template import PageSettings, Template

if TYPE_CHECKING:  # each is imported when it is needed, so that LibreOffice starts meanwhile
    from merit.digital.docx.office import Office
    from merit.digital.forms.press import FormPress
    from merit.digital.press import Press, Printed

_FORGET_AFTER = 25  # documents


class Presses:
    """Keeps the last `size` templates ready. `keep` is shown the folder of each layout that is built."""

    def __init__(
        self, settings: PageSettings, size: int, keep: Callable[[str, Path], None] | None = None
    ) -> None:
        self._settings, self._size, self._keep = settings, size, keep
        self._ready: OrderedDict[str, tuple[Press | FormPress, ExitStack]] = OrderedDict()
        self._owned, self._printed = ExitStack(), count(1)

    @cached_property
    def office(self) -> "Office":
        from merit.digital.docx.office import Office

        return self._owned.enter_context(Office())

    def print(self, template: Template, document: Document, seed: int) -> "Printed":
        from merit.digital.pdf.page import forget_closed_pdfs

        if not next(self._printed) % _FORGET_AFTER:
            forget_closed_pdfs()
        if not template.is_filled:
            from merit.digital.existing import read_existing

            return read_existing(template, document, self._settings)
        if template.name not in self._ready:
            if len(self._ready) == self._size:
                self._ready.popitem(last=False)[1][1].close()
            with ExitStack() as files:
                self._ready[template.name] = self._new_press(template, files), files.pop_all()
        self._ready.move_to_end(template.name)
        return self._ready[template.name][0].print(document, seed)

    def _new_press(self, template: Template, files: ExitStack) -> "Press | FormPress":
        from merit.digital.forms.press import FormPress
        from merit.digital.press import Press

        if template.form:
            return FormPress(template, self._settings)
        if template.layout:
            from merit.layouts.files import write_template

            # Pages are printed from a private copy, so that editing a run's own cannot change them.
            folder = Path(files.enter_context(TemporaryDirectory(prefix="merit-layout-")))
            template = write_template(template, folder, kind_of(template).build)
            if self._keep:
                self._keep(template.name, folder)
        return Press(template, self._settings, self.office)

    def close(self) -> None:
        for _, files in self._ready.values():
            files.close()
        self._owned.close()
