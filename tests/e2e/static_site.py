"""A web host that only sends files."""

import contextlib
import sys

from browsers import HOST
from harness import Process, spare_port


@contextlib.contextmanager
def static_site(files):
    """Serves that folder, and gives its address."""
    port = spare_port()
    with Process(sys.executable, "-u", "-m", "http.server", "--bind", HOST, "--directory", files, port) as server:
        server.wait_line("Serving")
        yield f"http://{HOST}:{port}/"
