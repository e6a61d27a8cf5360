"""Exports to fsspec addresses, against an S3 server on loopback."""

import subprocess
import sys

import fsspec
import pytest
from moto.server import ThreadedMotoServer
from s3fs import S3FileSystem

import merit
from merit import MeritError


@pytest.fixture
def s3(monkeypatch, tmp_path):
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "eu-west-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "no_proxy": "127.0.0.1",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    S3FileSystem.clear_instance_cache()
    store = fsspec.filesystem("s3", use_listings_cache=False)
    store.mkdir("bucket", region_name="eu-west-1")
    yield store
    store.rm("bucket", recursive=True)
    server.stop()


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def stored(store, root):
    return {name.removeprefix(root + "/"): store.cat_file(name) for name in store.find(root)}


def test_s3_gets_what_a_folder_gets(orders, exported, s3, tmp_path):
    command = [sys.executable, "-m", "merit", "export", orders, "-f", "funsd", "-o", "s3://bucket/data"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "in s3://bucket/data" in done.stdout, done.stderr
    assert stored(s3, "bucket/data") == files_of(exported(orders, "funsd"))
    assert not list(tmp_path.iterdir())
    with pytest.raises(MeritError, match="s3://bucket/data: is not empty"):
        merit.export(orders, "coco", "s3://bucket/data")


def test_a_broken_upload_has_no_manifest_and_is_replaced(orders, exported, s3, monkeypatch):
    def fail(*_):
        raise OSError("the line dropped")

    with monkeypatch.context() as patch, pytest.raises(MeritError, match="the line dropped"):
        patch.setattr(s3, "put_file", fail)
        merit.export(orders, "coco", "s3://bucket/data")
    assert s3.exists("bucket/data/README.md") and not s3.exists("bucket/data/merit-export.json")
    merit.export(orders, "funsd", "s3://bucket/data")
    assert stored(s3, "bucket/data") == files_of(exported(orders, "funsd"))


@pytest.mark.parametrize("address", ["s3://no-such-bucket/data", "nothing://bucket/data"])
def test_a_store_that_cannot_be_written_is_named(orders, s3, address):
    with pytest.raises(MeritError, match=address):
        merit.export(orders, "funsd", address)


@pytest.mark.parametrize("verb", [merit.generate, merit.save_blueprint, merit.report])
def test_other_commands_refuse_an_address(verb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(MeritError, match="s3://bucket/run: only `merit export`"):
        verb("quickstart", "s3://bucket/run")
    assert not list(tmp_path.iterdir())
