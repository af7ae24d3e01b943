"""What every command shares: the compiler, scratch folders, parallel jobs and the tally."""

import shutil
import tempfile
import textwrap
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from .compilers import Compiler
from .execution import Execution
from .process import Failure, Unavailable

Job = TypeVar("Job")


class Session:
    def __init__(self, compiler: Compiler, jobs: int, keep: Path | None) -> None:
        self.compiler = compiler
        self.execution = Execution()
        self.passed = 0
        self.failed = 0
        self.skipped = 0
        self._jobs = jobs
        self._keep = keep
        self._lock = threading.Lock()

    @contextmanager
    def folder(self, name: str) -> Iterator[Path]:
        """An empty folder, which outlives the block only under --keep."""
        if self._keep is None:
            with tempfile.TemporaryDirectory(prefix="dexlab-art-") as temporary:
                yield Path(temporary)
            return
        kept = self._keep / name
        shutil.rmtree(kept, ignore_errors=True)
        kept.mkdir(parents=True)
        yield kept

    def succeed(self, title: str, count: int = 1) -> None:
        with self._lock:
            self.passed += count
            print(f"ok    {title}", flush=True)

    def fail(self, title: str, failure: Failure) -> None:
        with self._lock:
            self.failed += 1
            print(f"FAIL  {title}\n{textwrap.indent(str(failure), '      ')}", flush=True)

    def skip(self, title: str, reason: Unavailable) -> None:
        with self._lock:
            self.skipped += 1
            print(f"skip  {title}: {reason}", flush=True)

    def check(self, title: str, body: Callable[[Path], str]) -> None:
        """Tallies one check, which works in a folder and returns a remark."""
        try:
            with self.folder(title.replace(" ", "-")) as folder:
                remark = body(folder)
        except Failure as failure:
            self.fail(title, failure)
        except Unavailable as reason:
            self.skip(title, reason)
        else:
            self.succeed(f"{title}: {remark}")

    def each(self, work: Callable[[Job], None], jobs: Iterable[Job]) -> None:
        with ThreadPoolExecutor(self._jobs) as pool:
            list(pool.map(work, jobs))
