"""Start llama.cpp's server on the loopback interface."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

_START_ATTEMPTS = 240


@contextmanager
def serving(weights: Path, *flags: str) -> Iterator[str]:
    """Yields the server's address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address, log = f"http://127.0.0.1:{port}", weights.with_suffix(".log")
    words = ["llama-server", "--model", str(weights), "--host", "127.0.0.1", "--port", str(port), *flags]
    with log.open("w") as output, subprocess.Popen(words, stdout=output, stderr=output) as server:
        try:
            for _ in range(_START_ATTEMPTS):
                time.sleep(0.25)
                with suppress(requests.ConnectionError):
                    if server.poll() is not None or requests.get(f"{address}/health", timeout=10).ok:
                        break
            if server.poll() is not None:
                raise RuntimeError(f"llama-server did not start:\n{log.read_text()[-2000:]}")
            yield address
        finally:
            server.kill()
