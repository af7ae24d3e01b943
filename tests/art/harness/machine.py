"""Where the tools and inputs are."""

import functools
import os
import re
from pathlib import Path

from .process import Unavailable, run

TESTS = Path(__file__).resolve().parent.parent
ROOT = TESTS.parent.parent
DEBIAN_JARS = Path("/usr/share/java")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dexlab"
# The JVM's fastest start; everything here is short-lived.
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
DEFAULT_RELEASE = 17


def require(path: Path, what: str) -> Path:
    if not path.exists():
        raise Unavailable(f"{what} is not installed ({path})")
    return path


def _fetched(relative: str, what: str) -> Path:
    return require(CACHE / relative, f"{what}, which scripts/fetch-inputs provides,")


@functools.cache
def art(program: str) -> Path:
    fingerprint = run(ROOT / "tools" / "art" / "fingerprint.sh").strip()
    return _fetched(f"art-{fingerprint}/bin/{program}", "ART")


@functools.cache
def compiling_art(program: str) -> Path:
    """A program of the ART that has dex2oat and the JIT."""
    fingerprint = run(ROOT / "tools" / "art" / "fingerprint.sh", "dex2oat").strip()
    return _fetched(f"dex2oat-{fingerprint}/bin/{program}", "dex2oat")


@functools.cache
def jdk(release: int = DEFAULT_RELEASE) -> Path:
    """The home of a JDK that compiles and runs this release of Java."""
    if release > DEFAULT_RELEASE:
        return _fetched("openjdk-25/lib/jvm", "JDK 25")
    homes = sorted(Path("/usr/lib/jvm").glob("java-17-openjdk*"))
    return require(homes[0] if homes else Path("/usr/lib/jvm/java-17-openjdk"), "JDK 17")


def kotlin() -> Path:
    return _fetched("kotlin-2.3.20/libexec/kotlin", "Kotlin")


def kotlin_jar(name: str) -> Path:
    return kotlin() / "lib" / f"{name}.jar"


def gradle() -> Path:
    if home := os.environ.get("DEXLAB_GRADLE_HOME"):
        return Path(home)
    return _fetched("gradle-9.3.1/share/gradle-9.3.1", "Gradle")


def gradle_api() -> list[Path]:
    """What a plug-in is compiled against. The manifests of the others name jars that are absent."""
    jars = [jar for name in ("gradle", "groovy") for jar in gradle().glob(f"lib/{name}-*.jar")]
    return [jar for jar in jars if not re.search("-(main|launcher|kotlin)-", jar.name)]


def apk(name: str) -> Path:
    return _fetched(f"apks/{name}.apk", "The APK")


def aar(name: str) -> Path:
    version = {"react-native": "0.70.15", "detox": "20.51.4"}[name]
    return _fetched(f"android/{name}-{version}.aar", "The AAR")


def android_jar() -> Path:
    return _fetched("android/android-23.jar", "android.jar")


def debian_jar(name: str) -> Path:
    return require(DEBIAN_JARS / f"{name}.jar", f"Debian's {name}")


def shared_data(relative: str) -> Path:
    return require(ROOT.parent / "shared" / "data" / relative, "The shared test data")


def r8_jar() -> Path:
    if not os.environ.get("R8_JAR"):
        raise Unavailable("R8_JAR is not set")
    return Path(os.environ["R8_JAR"])
