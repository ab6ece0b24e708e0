"""Stand-ins on the loopback interface: a model API, and the hub with GitHub's raw files."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class _Server:
    def __enter__(self):
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, content, headers = owner.respond(self.command, unquote(urlsplit(self.path).path), body)
                content = content if isinstance(content, bytes) else json.dumps(content).encode()
                self.send_response(status)
                for name, value in {
                    "Content-Type": "application/json",
                    "Content-Length": len(content),
                    **headers,
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else content)

            do_GET = do_POST = do_HEAD = answer

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a killed client is part of the tests
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def seeded_reply(payload):
    """As from a server that honours `seed`."""
    number = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).digest()[0]
    return {"content": f"{number}: \\boxed{{{['Sim', 'Não'][number % 2]}}}"}


class ModelApi(_Server):
    """`message(payload)` gives a reply's fields, or None for an outage."""

    def __init__(self, message=seeded_reply):
        self.message = message
        self.models = [{"id": "served"}]
        self.payloads = []

    def respond(self, method, path, body):
        if path == "/v1/models":
            return 200, {"data": self.models}, {}
        if not path.endswith("completions"):
            return 404, {}, {}
        if (message := self.message(payload := json.loads(body))) is None:
            return 503, {"error": "down"}, {}
        self.payloads.append(payload)
        choice = {
            "index": 0,
            "message": message,
            "text": message.get("content"),
            "finish_reason": message.get("finish"),
        }
        return 200, message.get("whole_body") or {"choices": [choice]}, {}


class Hub(_Server):
    """Serves `files`, keyed by (repository, revision, path), as the hub's API and as GitHub's raw host."""

    def __init__(self, files):
        self.files = files
        self.downloads = []

    def respond(self, method, path, body):
        for (repository, revision, name), content in self.files.items():
            if path in (f"/datasets/{repository}/resolve/{revision}/{name}", f"/{repository}/{revision}/{name}"):
                self.downloads += [name] * (method == "GET")
                return 200, content, {"X-Repo-Commit": revision, "ETag": hashlib.sha1(content).hexdigest()}
        for repository, revision in {key[:2] for key in self.files}:
            own = {key[2]: content for key, content in self.files.items() if key[:2] == (repository, revision)}
            listing = [
                {"type": "file", "path": name, "size": len(content), "oid": name} for name, content in own.items()
            ]
            if path == f"/api/datasets/{repository}/revision/{revision}":
                return 200, {"id": repository, "sha": revision, "siblings": [{"rfilename": name} for name in own]}, {}
            if path in (
                f"/api/datasets/{repository}/tree/{revision}",
                f"/api/datasets/{repository}/paths-info/{revision}",
            ):
                return 200, [entry for entry in listing if not body or entry["path"].encode() in body], {}
            if path.startswith((f"/datasets/{repository}/", f"/api/datasets/{repository}/tree/")):
                return 404, {}, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": revision}
        return 404, {}, {"X-Error-Code": "RepoNotFound"}
