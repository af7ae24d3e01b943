"""What the tests written in Python share: where things are, and a scratch folder to work in."""

import io
import os
import shutil
import tempfile
import unittest
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DEXLAB_BUILD_DIR", SOURCE / "build" / "release"))
SHARED_DATA = SOURCE.parent / "shared" / "data"
IS_SANITIZED = bool(os.environ.get("DEXLAB_SANITIZE"))
JAVA_HOME = Path(shutil.which("javac") or "/usr/bin/javac").resolve().parents[1]
GUAVA = Path("/usr/share/java/guava.jar")
# Only there to end a hang: a loaded machine can be many times slower than an idle one.
TIMEOUT = 600
# For subprocess: permissions mean nothing to root, so root runs such tests as "nobody".
NOT_ROOT = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def as_bytes(content) -> bytes:
    return content.encode() if isinstance(content, str) else bytes(content)


def zip_of(entries: dict, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


class ScratchCase(unittest.TestCase):
    """Each test starts in an empty working directory of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="dexlab-test-")))
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(self.folder)

    def write(self, name: str, content) -> str:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(as_bytes(content))
        return name
