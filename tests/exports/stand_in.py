"""As much of the Hugging Face Hub as an upload touches, on loopback, for one dataset."""

import base64
import hashlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

TOKEN = "hf_madeUpForTheseTests"
REPO = "someone/pages"


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.private = None  # until the repository exists
        self.files, self.stored = {}, {}  # by path; large files by hash
        self.commits, self.uploads, self.requests = 0, [], 0
        self.uploads_allowed = self.commits_allowed = float("inf")

    @property
    def head(self):
        return f"{self.commits:040x}"

    def answer(self, method, path, body, authorization):
        self.requests += 1
        if method == "PUT":
            return self._store(path.rpartition("/")[2], body)
        if authorization != f"Bearer {TOKEN}":
            return 401, {"error": f"Invalid credentials: {authorization}"}
        if path == "/api/whoami-v2":
            return 200, {"name": "someone"}
        if path == "/api/validate-yaml":
            return 200, {}
        if path == "/api/repos/create":
            return self._create(json.loads(body))
        if self.private is None or REPO not in path:
            return 404, {"error": "Repository not found"}
        if "/tree/" in path:
            return 200, [self._describe(name, data) for name, data in self.files.items()]
        if "/preupload/" in path:
            files = json.loads(body)["files"]
            modes = {
                file["path"]: "lfs" if file["path"].endswith(".parquet") else "regular" for file in files
            }
            return 200, {
                "files": [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]
            }
        if path.endswith("/objects/batch"):
            return 200, {"objects": list(map(self._wanted, json.loads(body)["objects"]))}
        if "/commit/" in path:
            return self._commit(list(map(json.loads, body.splitlines())))
        return 200, {"id": REPO, "private": self.private, "sha": self.head}

    def _create(self, asked):
        if self.private is None:
            self.private = asked.get("private", asked.get("visibility") == "private")
            self.files[".gitattributes"] = b"*.parquet filter=lfs"
            return 200, {"url": f"{self.url}/datasets/{REPO}"}
        return 409, {"error": "It exists", "url": f"{self.url}/datasets/{REPO}"}

    def _describe(self, name, data):
        oid = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
        large = {"lfs": {"oid": hashlib.sha256(data).hexdigest(), "size": len(data), "pointerSize": 130}}
        return {"type": "file", "path": name, "size": len(data), "oid": oid} | (
            large if name.endswith(".parquet") else {}
        )

    def _wanted(self, file):
        upload = {"actions": {"upload": {"href": f"{self.url}/store/{file['oid']}"}}}
        return file if file["oid"] in self.stored else file | upload

    def _store(self, oid, body):
        self.uploads_allowed -= 1
        if self.uploads_allowed < 0 or hashlib.sha256(body).hexdigest() != oid:
            return 400, {"error": "The upload broke off"}
        self.stored[oid] = body
        self.uploads.append(oid)
        return 200, {}

    def _commit(self, lines):
        if self.commits >= self.commits_allowed:
            return 400, {"error": "The commit broke off"}
        if lines[0]["value"].get("parentCommit") != self.head:
            return 412, {"error": "The branch has moved"}
        for kind, file in ((line["key"], line["value"]) for line in lines[1:]):
            if kind == "deletedFile":
                del self.files[file["path"]]
            else:
                self.files[file["path"]] = (
                    self.stored[file["oid"]] if kind == "lfsFile" else base64.b64decode(file["content"])
                )
        self.commits += 1
        return 200, {"commitUrl": f"{self.url}/datasets/{REPO}/commit/{self.head}", "commitOid": self.head}


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.server.answer(
            self.command, urlsplit(self.path).path, body, self.headers["Authorization"]
        )
        data = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        if status == 404:
            self.send_header("X-Error-Code", "RepoNotFound")
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = _serve

    def log_message(self, *arguments):
        pass
