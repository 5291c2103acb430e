"""A project to probe, and servers on loopback."""

import json
import shlex
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from repos import make_repo, write

from docsdrift.probe.cli import main


class Project:
    """Its helpers work on one probe, named p."""

    def __init__(self, root, capsys):
        self.root = root
        self.contract = root / ".docs-drift/contracts/p.json"
        self._capsys = capsys

    def run(self, *arguments):
        """The exit status, and all that was printed."""
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, "".join(self._capsys.readouterr())

    def write(self, files):
        write(self.root, files)

    def accept(self, *arguments):
        status, printed = self.run("accept", "--name", "p", *arguments)
        assert status == 0, printed
        return json.loads(self.contract.read_bytes())["accepted"]

    def python(self, source):
        self.write({"program.py": source})
        return shlex.join([sys.executable, "-IS", "program.py"])

    def accept_output(self, text):
        """The probe prints out.txt, so a test changes its output by writing that file."""
        self.write({"out.txt": text})
        return self.accept("--run", "cat out.txt")

    def verify(self):
        status, printed = self.run("verify", "p", "--json")
        assert status == 0, printed
        (outcome,) = json.loads(printed)["probes"]
        return outcome

    def files(self):
        paths = [path for path in self.root.rglob("*") if path.is_file()]
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    root = make_repo(tmp_path, {}, commit=False)
    monkeypatch.chdir(root)
    return Project(root, capsys)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        api = self.server
        api.requests.append((self.path, self.headers["Authorization"]))
        api.user_agent = self.headers["User-Agent"]
        if callable(api.body):
            api.body(self.wfile)
            return
        body = api.body if isinstance(api.body, bytes) else json.dumps(api.body).encode()
        self.send_response(302 if self.path in api.redirects else api.status)
        if self.path in api.redirects:
            self.send_header("Location", api.redirects[self.path])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    """Starts a server. Its `body` is a JSON value, bytes, or a function that writes the whole reply."""
    started = []

    def start(body):
        api = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        api.body, api.status, api.redirects, api.requests = body, 200, {}, []
        api.url = f"http://127.0.0.1:{api.server_port}/"
        Thread(target=api.serve_forever, args=(0.005,), daemon=True).start()
        started.append(api)
        return api

    yield start
    for api in started:
        api.shutdown()
        api.server_close()
