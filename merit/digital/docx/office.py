"""One warm LibreOffice, with a profile of its own, that turns DOCX into PDF."""

import hashlib
import json
import os
import platform
import shutil
import subprocess
import tempfile
import uuid
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Self

import psutil

from merit import resources
from merit.errors import DocumentError, MeritError, ToolError
from merit.processes import Child, die_with_parent, timeout_s

_BRIDGE = Path(__file__).with_name("office_bridge.py")
_SETTINGS = resources.ASSETS / "libreoffice.xcu"
_FLAGS = ["--headless", "--norestore", "--nologo", "--nodefault", "--nolockcheck"]
_RESTART = 81  # LibreOffice's exit status after it has made a profile
_INSTALL = "`merit doctor` gives the command that installs it"


@cache
def find_office() -> Path:
    """LibreOffice's own binary. Its launcher would leave us a process that we cannot supervise."""
    named = os.environ.get("MERIT_SOFFICE")
    choices = (
        [named]
        if named
        else ["soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice"]
    )
    for found in filter(None, map(shutil.which, choices)):
        launcher = Path(found).resolve()
        binary = launcher.with_name("soffice.bin")
        return binary if binary.exists() else launcher
    raise MeritError(f"LibreOffice was not found{f' at {named}' if named else ''}; {_INSTALL}")


def has_math() -> bool:
    """Without LibreOffice Math, equations vanish."""
    return any(find_office().parent.parent.glob("*/registry/math.xcd"))


@cache
def find_uno_python() -> list[str]:
    """The command of a Python that can drive LibreOffice: the one that it bundles, or the system's."""
    folder = find_office().parent
    for bundled in (folder / "python", folder.parent / "Resources" / "python"):
        if bundled.is_file():
            # A wrapper that works through PYTHONPATH and PYTHONHOME, so it cannot be isolated with -I.
            return ["env", "-u", "PYTHONPATH", "-u", "PYTHONHOME", str(bundled), "-s"]
    probe = ["/usr/bin/python3", "-I", "-c", "import importlib.util as u; exit(not u.find_spec('uno'))"]
    if Path(probe[0]).exists() and subprocess.run(probe, capture_output=True).returncode == 0:
        return probe[:2]
    raise MeritError(f"LibreOffice's Python bridge (python3-uno) was not found; {_INSTALL}")


def _environment(scratch: Path) -> dict[str, str]:
    # A fixed locale, because the default language of text decides its line breaks and fallback fonts.
    fixed = {"LC_ALL": "C.UTF-8", "LANGUAGE": "en_US", "TMPDIR": str(scratch), "SAL_DISABLE_OPENCL": "1"}
    # Each worker has a LibreOffice, so threads only cost. A fifth of its time is in malloc.
    one_thread = {"MAX_CONCURRENCY": "1", "SAX_DISABLE_THREADS": "1"}
    allocator = next(Path("/usr/lib").glob(f"{platform.machine()}-linux-gnu/libtcmalloc_minimal.so.4"), None)
    return (
        fixed
        | one_thread
        | ({"LD_PRELOAD": f"{os.environ.get('LD_PRELOAD', '')} {allocator}"} if allocator else {})
    )


def _make_profile(profile: Path) -> None:
    """Copy a profile that is made once a machine: a first start takes several times as long."""
    binary = find_office()
    key = hashlib.sha256(f"{binary}{binary.stat().st_mtime_ns}".encode() + _SETTINGS.read_bytes()).hexdigest()
    cached = resources.cache_folder() / f"office-{key[:16]}"
    if cached.is_dir():
        shutil.copytree(cached, profile)
        return
    (profile / "user").mkdir(parents=True)
    shutil.copyfile(_SETTINGS, profile / "user" / "registrymodifications.xcu")
    command = [str(binary), *_FLAGS, "--terminate_after_init", f"-env:UserInstallation={profile.as_uri()}"]
    env = os.environ | _environment(profile.parent)
    try:
        result = subprocess.run(
            command, env=env, capture_output=True, timeout=timeout_s(), preexec_fn=die_with_parent
        )
    except subprocess.TimeoutExpired:
        raise ToolError("LibreOffice hung while it made its profile") from None
    if result.returncode not in (0, _RESTART):
        raise ToolError(f"LibreOffice does not start: {result.stderr.decode(errors='replace').strip()}")
    with suppress(OSError), tempfile.TemporaryDirectory(dir=cached.parent) as staging:  # another may be first
        Path(shutil.copytree(profile, Path(staging) / "profile")).rename(cached)


def _remove_sockets(pid: int) -> None:
    """LibreOffice listens on files in /tmp that only an orderly exit would remove."""
    with suppress(psutil.Error):
        for connection in psutil.Process(pid).net_connections("unix"):
            if "OSL_PIPE" in str(connection.laddr):
                Path(str(connection.laddr)).unlink(missing_ok=True)


class Office:
    """Starts in the background, and again after a crash or a hang."""

    RESTART_AFTER = 500  # documents: LibreOffice keeps a little memory from each

    def __init__(self) -> None:
        self._owned = ExitStack()
        self.version: str | None = None  # known after the first conversion
        self._start()

    def _start(self) -> None:
        self._left = self.RESTART_AFTER
        self._scratch = Path(self._owned.enter_context(tempfile.TemporaryDirectory(prefix="merit-office-")))
        profile = self._scratch / "profile"
        _make_profile(profile)
        pipe = f"merit-{uuid.uuid4().hex}"
        command = [str(find_office()), *_FLAGS, f"-env:UserInstallation={profile.as_uri()}"]
        office = Child(
            "LibreOffice", [*command, f"--accept=pipe,name={pipe};urp;"], _environment(self._scratch)
        )
        self._owned.callback(office.close)
        self._pid = office.pid
        self._owned.callback(_remove_sockets, office.pid)
        self._bridge = Child("LibreOffice", [*find_uno_python(), str(_BRIDGE), pipe])
        self._owned.callback(self._bridge.close)

    def convert(self, docx: bytes) -> bytes:
        return self.resave(docx, "docx", "pdf")

    def resave(self, document: bytes, suffix: str, new_suffix: str) -> bytes:
        if self._bridge.closed or not self._left:
            self.close()
            self._start()
        self._left -= 1
        source, target = self._scratch / f"filled.{suffix}", self._scratch / f"filled.{new_suffix}"
        source.write_bytes(document)
        target.unlink(missing_ok=True)
        self._bridge.send(json.dumps([str(source), str(target)]).encode())
        converted, self.version = json.loads(self._bridge.receive(timeout_s()))
        if self._left == self.RESTART_AFTER - 1:
            _remove_sockets(self._pid)  # now, since a killed process cannot
        if not converted or not target.exists():
            raise DocumentError("LibreOffice cannot open the filled document")
        return target.read_bytes()

    def close(self) -> None:
        self._owned.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
