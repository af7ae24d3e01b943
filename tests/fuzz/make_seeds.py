"""Usage: make_seeds.py JAVAC DEXLAB_D8 FOLDER. Fills a folder of small valid inputs for each target."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from testing import android_files as android
from testing.programs import zip_of
from testing.work_requests import as_json, as_protobuf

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


def make_android(seeds: Path) -> None:
    values = {"string": {"a": {"": "A", "de": "Ä"}, "b": {"": "A"}}, "raw": {"c": {"": "res/c"}}}
    root = ("manifest", {"package": "a", "split": "config.de"},
            ("application", {}, ("service", {"name": "S"}, ("intent-filter", {}))))
    table, library = android.resource_table(values), android.elf({".text": 9, ".bss": 9})
    apk = zip_of({"AndroidManifest.xml": android.binary_xml(root), "resources.arsc": table,
                  "lib/x86/a.so": library, "META-INF/a_b.version": "1"}, zipfile.ZIP_STORED)
    jar = zip_of({"A.class": (seeds / "class_file" / "Sample.class").read_bytes()})
    files = {
        "resources/plain": table,
        "resources/sparse": android.resource_table(values, False, "sparse"),
        "resources/compact": android.resource_table(values, True, "short", True),
        "resources/proto": android.proto_table(values),
        "resources/text": b'<resources><item type="id" name="a"/><string name="b"/></resources>',
        "manifest/utf16": android.binary_xml(root),
        "manifest/utf8": android.binary_xml(root, True),
        "manifest/proto": android.proto_xml(*root),
        "manifest/text": b'<manifest><application><service name="S"/></application></manifest>',
        "elf/64": library,
        "elf/32": android.elf({".text": 9}, 32),
        "size/apk": apk,
        "size/apks": zip_of({"a.apk": apk, "b.apk": apk}, zipfile.ZIP_STORED),
        "size/aab": zip_of({"BundleConfig.pb": "", "a/resources.pb": android.proto_table(values)}),
        "size/aar": zip_of({"classes.jar": jar}, zipfile.ZIP_STORED),
        "size/class": (seeds / "class_file" / "Sample.class").read_bytes(),
    }
    for name, content in files.items():
        (seeds / name).parent.mkdir(exist_ok=True)
        (seeds / name).write_bytes(content)


def make_work_requests(folder: Path) -> None:
    folder.mkdir()
    requests = [
        {"arguments": ["--input_jar", "é.jar"], "inputs": [{"path": "é.jar", "digest": "YWI="}]},
        {"arguments": ["@a\\"], "requestId": 300, "sandboxDir": "box"},
        {"requestId": 300, "cancel": True},
    ]
    for name, encode in (("protobuf", as_protobuf), ("json", as_json)):
        (folder / name).write_bytes(b"".join(map(encode, requests)))


def main(javac: str, compiler: str, seeds: Path) -> None:
    shutil.rmtree(seeds, ignore_errors=True)
    for target in ("class_file", "dex", "zip", "mapping", "timing_report", "csv", "owners"):
        (seeds / target).mkdir(parents=True)
    flags = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-g", "-parameters"]
    subprocess.run([javac, *flags, "-d", seeds / "class_file", SAMPLES / "Sample.java"], check=True)
    make_dex(compiler, seeds / "class_file", seeds / "dex")
    shutil.copytree(seeds / "dex", seeds / "size")
    for table in SAMPLES.glob("*.csv"):
        shutil.copy(table, seeds / "csv")
    make_android(seeds)
    (seeds / "api_versions").mkdir()
    shutil.copy(SAMPLES / "api-versions.xml", seeds / "api_versions")
    make_zips(seeds / "zip")
    (seeds / "desugared_library").mkdir()
    for configuration in SAMPLES.parents[1].glob("compiler/desugar/core_library/miniature/*.json"):
        shutil.copy(configuration, seeds / "desugared_library")
    (seeds / "keep_rules").mkdir()
    for number, line in enumerate((SAMPLES / "keep_rules.txt").read_text().splitlines()):
        (seeds / "keep_rules" / str(number)).write_text(line)
    make_work_requests(seeds / "work_request")
    (seeds / "retrace").mkdir()
    for target in ("mapping", "retrace", "timing_report", "owners"):
        shutil.copy(SAMPLES / f"{target}.txt", seeds / target)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
