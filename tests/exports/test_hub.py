"""The real client against a stand-in for the Hub."""

import subprocess
import sys
import threading

import pytest
from huggingface_hub import DatasetCard, constants

import merit
from merit import MeritError
from tests.exports.stand_in import REPO, TOKEN, Hub


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = Hub()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    settings = {
        "HF_ENDPOINT": server.url,
        "HF_TOKEN": TOKEN,
        "HF_HOME": str(tmp_path / "home"),
        "no_proxy": "127.0.0.1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    for name in ("HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.setenv(name, "1")
        monkeypatch.setattr(constants, name, True)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "home/token"))
    yield server
    server.shutdown()
    server.server_close()


def test_the_command_pushes_a_private_dataset_that_loads(small_run, hub, tmp_path, load):
    done = subprocess.run(
        [sys.executable, "-m", "merit", "push", small_run, "pages"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert f"pushed to {hub.url}/datasets/{REPO} (private)" in done.stdout
    assert (hub.private, hub.commits) == (True, 1)
    for name, data in hub.files.items():
        (tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "copy" / name).write_bytes(data)
    assert load(tmp_path / "copy", "es-render-seq").num_rows == {"train": 2, "test": 2}
    card = DatasetCard(hub.files["README.md"].decode())
    assert (card.data.language, len(card.data.configs)) == (["en", "es"], 8)
    for fact in (
        "seed 1",
        "is synthetic",
        "mathematics_year_9",
        "english: {share: 0.7",
        "| es-render-seq | 2 | 0 | 2 |",
    ):
        assert fact in card.text
    assert TOKEN not in done.stdout + done.stderr
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_broken_upload_goes_on_and_a_whole_one_is_not_repeated(small_run, hub):
    hub.uploads_allowed = 3
    with pytest.raises(MeritError, match="again"):
        merit.push(small_run, REPO)
    assert (hub.commits, len(hub.uploads)) == (0, 3)
    hub.uploads_allowed = 100
    pushed = merit.push(small_run, REPO)
    assert {name: len(data) for name, data in hub.files.items() if name != ".gitattributes"} == pushed.files
    assert len(hub.uploads) == sum(name.endswith(".parquet") for name in pushed.files)
    assert (pushed.uploaded, merit.push(small_run, REPO).uploaded, hub.commits) == (True, False, 1)


def test_other_data_is_replaced_only_on_request(orders, hub):
    merit.push(orders, REPO)
    hub.files["LICENSE"] = b"mine"
    with pytest.raises(MeritError, match="--replace"):
        merit.push(orders, REPO, format="vqa")
    pushed = merit.push(orders, REPO, format="vqa", replace=True)
    assert hub.files.keys() == {*pushed.files, "LICENSE", ".gitattributes"}


def test_nothing_goes_to_a_public_repository_unasked(orders, hub):
    assert not merit.push(orders, REPO, public=True).private
    with pytest.raises(MeritError, match="is public"):
        merit.push(orders, REPO, format="vqa", replace=True)
    assert (hub.private, hub.commits) == (False, 1)


def test_a_private_repository_stays_private(orders, hub):
    merit.push(orders, REPO)
    assert "stays private" in merit.push(orders, REPO, public=True).notes[-1]
    assert hub.private


def test_a_dry_run_needs_no_token_and_sends_nothing(orders, hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    pushed = merit.push(orders, REPO, format="layoutlm", dry_run=True)
    assert "data/default/train-00000-of-00001.parquet" in pushed.files
    with pytest.raises(MeritError, match="HF_TOKEN"):
        merit.push(orders, REPO)
    assert hub.requests == 0


def test_a_refused_token_is_not_printed(orders, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_wrongOne")
    with pytest.raises(MeritError, match=REPO) as refusal:
        merit.push(orders, REPO)
    assert "hf_wrongOne" not in str(refusal.value)


@pytest.mark.parametrize(
    ("repo", "format", "message"), [("a/b/c", "merit", "not a repository"), (REPO, "coco", "vqa")]
)
def test_bad_requests_are_refused_at_once(orders, hub, repo, format, message):
    with pytest.raises(MeritError, match=message):
        merit.push(orders, repo, format=format)
    assert hub.requests == 0


def test_many_files_go_in_several_commits_with_the_card_last_and_resume(small_run, hub, monkeypatch):
    monkeypatch.setattr(sys.modules[merit.push.__module__], "_FILES_A_COMMIT", 5)
    hub.commits_allowed = 2
    with pytest.raises(MeritError, match="again"):
        merit.push(small_run, REPO)
    assert len(hub.files) == 1 + 2 * 5 and "README.md" not in hub.files
    hub.commits_allowed = 100
    pushed = merit.push(small_run, REPO)
    assert hub.files.keys() == {*pushed.files, ".gitattributes"}
    assert hub.commits == -(-len(pushed.files) // 5)
