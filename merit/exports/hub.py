"""The verb that publishes a run on the Hugging Face Hub."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError
from huggingface_hub.hf_api import RepoFile
from huggingface_hub.utils import validate_repo_id

from merit.dataset.options import DatasetOptions
from merit.errors import MeritError
from merit.exports.formats import FORMATS, shard_pattern
from merit.exports.writing import export
from merit.run.folder import Run
from merit.schema import takes

PUSHABLE = [name for name, format in FORMATS.items() if format.parquet]
_FILES_A_COMMIT = 50  # as `datasets` has it: the Hub times out on large commits
_OF_THE_HUB = ".gitattributes"


@dataclass(frozen=True)
class Pushed:
    repo: str
    url: str | None  # None after a dry run
    private: bool
    uploaded: bool  # False after a dry run, or if the repository held all this already
    files: dict[str, int]  # bytes
    counts: dict[str, int]
    splits: dict[str, Any]
    left_out: dict[str, int]
    notes: list[str]
    card: str


@takes(DatasetOptions)
def push(
    run: str | Path | Run,
    repo: str,
    *,
    format: str = "merit",
    public: bool = False,
    replace: bool = False,
    dry_run: bool = False,
    options: DatasetOptions,
) -> Pushed:
    """Export `run` and upload it.

    The same run gives the same bytes, so after a broken upload the Hub asks only for the files that it lacks.
    """
    if format not in PUSHABLE:
        raise MeritError(f"the Hub cannot load the format '{format}'; push one of {', '.join(PUSHABLE)}")
    try:
        validate_repo_id(repo)
    except HFValidationError as error:
        raise MeritError(f"{repo}: not a repository name: {error}") from None
    if not dry_run:
        with _talking(repo):
            repo = _check_access(repo, public)  # before the long part
    with tempfile.TemporaryDirectory(prefix="merit-push-") as scratch:
        exported = export(run, format, scratch, **options.changed())
        files = {
            p.relative_to(scratch).as_posix(): p for p in sorted(Path(scratch).rglob("*")) if p.is_file()
        }
        url, private, uploaded, notes = None, not public, False, exported.notes
        if not dry_run:
            with _talking(repo):
                url, private, uploaded = _upload(repo, files, public, replace, f"Add a {format} export")
        if public and private:
            notes = [
                *notes,
                "it stays private, since its history would be published too; change that in its settings",
            ]
        sizes = {name: path.stat().st_size for name, path in files.items()}
        card = files["README.md"].read_text(encoding="utf-8")
    return Pushed(
        repo, url, private, uploaded, sizes, exported.counts, exported.splits, exported.left_out, notes, card
    )


@contextmanager
def _talking(repo: str) -> Iterator[None]:
    try:
        yield
    except MeritError:
        raise
    except Exception as error:  # the client raises its HTTP library's errors, and that library varies
        message = " ".join(str(error).split()) or type(error).__name__
        for secret in (hub.get_token() or "").split():
            message = message.replace(secret, "[token]")
        raise MeritError(f"{repo}: {message}\nRun the command again to go on from here.") from None


def _check_access(repo: str, public: bool) -> str:
    """The repository's full name."""
    if not hub.get_token():
        raise MeritError("no Hugging Face token: run `hf auth login` or set HF_TOKEN")
    api = hub.HfApi()
    user = api.whoami()["name"]
    repo = repo if "/" in repo else f"{user}/{repo}"
    with suppress(RepositoryNotFoundError):
        _check_audience(repo, api.dataset_info(repo), public)
    return repo


def _check_audience(repo: str, info: hub.DatasetInfo, public: bool) -> None:
    if not info.private and not public:
        raise MeritError(f"{repo}: exists and is public; add --public, or choose another name")


def _upload(
    repo: str, files: dict[str, Path], public: bool, replace: bool, message: str
) -> tuple[str, bool, bool]:
    """The repository's address, whether it is private, and whether it changed."""
    api = hub.HfApi()
    url = str(api.create_repo(repo, repo_type="dataset", private=not public, exist_ok=True))
    info = api.dataset_info(repo)
    _check_audience(repo, info, public)
    tree = api.list_repo_tree(repo, repo_type="dataset", revision=info.sha, recursive=True)
    there = {file.path: file for file in tree if isinstance(file, RepoFile) and file.path != _OF_THE_HUB}
    changed = [name for name, path in files.items() if name not in there or not _same(path, there[name])]
    stale = [name for name in there if name not in files and fnmatch(name, shard_pattern("*", "*"))]
    if not changed and not (stale and replace):
        return url, bool(info.private), False
    # Files that are all the same as ours are what a broken push has left.
    if not replace and (there.keys() - files.keys() or there.keys() & set(changed)):
        raise MeritError(f"{repo}: holds other files already; add --replace, or choose another name")
    changed.sort(key=lambda name: name == "README.md")  # the card, which names the data, comes last
    additions = [hub.CommitOperationAdd(name, files[name]) for name in changed]
    api.preupload_lfs_files(
        repo, additions, repo_type="dataset"
    )  # so that the commits follow each other closely
    operations: list[hub.CommitOperation] = [*map(hub.CommitOperationDelete, stale), *additions]
    parent = info.sha
    for start in range(0, len(operations), _FILES_A_COMMIT):
        batch = operations[start : start + _FILES_A_COMMIT]
        parent = api.create_commit(
            repo, batch, commit_message=message, repo_type="dataset", parent_commit=parent
        ).oid
    return url, bool(info.private), True


def _same(path: Path, remote: RepoFile) -> bool:
    if path.stat().st_size != remote.size:
        return False
    if not remote.lfs:
        return hashlib.sha1(b"blob %d\0" % remote.size + path.read_bytes()).hexdigest() == remote.blob_id
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == remote.lfs.sha256
