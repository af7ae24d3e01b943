"""Visits `dexlab serve`."""

import re
import subprocess
import urllib.request


def visit(command: list[str], **options) -> str:
    """Starts a server on a free port, and returns its first page once it has stopped."""
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            if address is None:
                raise AssertionError(f"{command} did not say where it serves")
            without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with without_proxy.open(address[0]) as response:
                return response.read().decode()
        finally:
            server.terminate()
