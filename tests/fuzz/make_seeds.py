"""Usage: make_seeds.py JAVAC DEXLAB_D8 FOLDER. Fills a folder of small valid inputs for each target."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent / "samples"


def make_dex(compiler: str, classes: Path, into: Path) -> None:
    layouts = {
        "desugared": ["--min-api", "21", "--file-per-class-file", "--globals-output", into / "g"],
        "native": ["--min-api", "28", "--file-per-class", "--no-desugaring"],
        "container": ["--container", "--release"],
    }
    for name, flags in layouts.items():
        subprocess.run([compiler, *flags, "--output", into / name, classes], check=True)
        for file in (into / name).glob("*.dex"):
            file.rename(into / f"{name}-{file.name}")
    for folder in [path for path in into.iterdir() if path.is_dir()]:
        shutil.rmtree(folder)


def make_zips(into: Path) -> None:
    for zip64 in (False, True):
        # From this size on, numbers go into zip64 records.
        zipfile.ZIP64_LIMIT = 0 if zip64 else 1 << 31
        with zipfile.ZipFile(into / f"zip64-{zip64}.zip", "w") as archive:
            archive.writestr(zipfile.ZipInfo("a/"), "")
            archive.writestr(zipfile.ZipInfo("a/stored"), "text")
            archive.writestr(zipfile.ZipInfo("deflated"), "text" * 20, zipfile.ZIP_DEFLATED)
            archive.comment = b"comment"


def main(javac: str, compiler: str, seeds: Path) -> None:
    shutil.rmtree(seeds, ignore_errors=True)
    for target in ("class_file", "dex", "zip", "mapping", "timing_report", "csv"):
        (seeds / target).mkdir(parents=True)
    flags = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-g", "-parameters"]
    subprocess.run([javac, *flags, "-d", seeds / "class_file", SAMPLES / "Sample.java"], check=True)
    make_dex(compiler, seeds / "class_file", seeds / "dex")
    shutil.copytree(seeds / "dex", seeds / "size")
    for table in SAMPLES.glob("*.csv"):
        shutil.copy(table, seeds / "csv")
    make_zips(seeds / "zip")
    for target in ("mapping", "timing_report"):
        shutil.copy(SAMPLES / f"{target}.txt", seeds / target)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
