"""Compares -printseeds with R8's, on random rules over real jars. SEEDS says how many sets to try.

Where a rule waits for something to be live, the seeds show the two tracers' differences, which
docs/keep-rules.md lists. So most sets must agree exactly, but not all.
"""

import os
import re
import subprocess
import unittest
import zipfile
from pathlib import Path

from declarations import classes_in, read_class
from random_rules import RuleWriter
from testing.programs import BUILD, JAVA_HOME, ScratchCase

R8_JAR = os.environ.get("R8_JAR")
PROGRAMS = [[Path("/usr/share/java", name) for name in names]
            for names in (["jcommander.jar"], ["okhttp.jar", "okio.jar"], ["commons-lang3.jar"])]
SEEDS = int(os.environ.get("SEEDS", 90))
# Each line of its file has a file to write and R8's flags. It stops R8 once that has its seeds.
DRIVER = r"""
import com.android.tools.r8.*;
import com.android.tools.r8.origin.Origin;
import java.nio.file.*;

class Seeds {
  static String seeds;

  public static void main(String[] arguments) throws Exception {
    DiagnosticsHandler quiet = new DiagnosticsHandler() {
      public void error(Diagnostic error) {}
      public void warning(Diagnostic warning) {}
      public void info(Diagnostic info) {}
    };
    for (String line : Files.readAllLines(Path.of(arguments[0]))) {
      String[] parts = line.split("\t", 2);
      seeds = null;
      try {
        R8.run(R8Command.parse(parts[1].split("\t"), Origin.unknown(), quiet)
            .setProgramConsumer(DexIndexedConsumer.emptyConsumer())
            .setProguardSeedsConsumer((text, handler) -> {
              seeds = text;
              throw new IllegalStateException();
            }).build());
      } catch (CompilationFailedException failure) {
        if (seeds == null) throw new IllegalStateException(line, failure);
      }
      Files.writeString(Path.of(parts[0]), seeds);
    }
  }
}
"""


def write_library(classes, path):
    """The part of the JDK that the classes name. R8 reads all of its library for every run."""
    wanted = {name for cls in classes for text in cls.texts
              for name in re.findall(r"javax?/[\w/$]+", text)}
    with zipfile.ZipFile(JAVA_HOME / "jmods" / "java.base.jmod") as jdk, \
            zipfile.ZipFile(path, "w") as library:
        unread = set(jdk.namelist())
        while wanted:
            name = wanted.pop() + ".class"
            if "classes/" + name in unread:
                unread.remove("classes/" + name)
                content = jdk.read("classes/" + name)
                library.writestr(name, content)
                wanted.update(above.replace(".", "/") for above in read_class(content).supertypes)


def write_jobs():
    """The flags for each seed, whose rules are in SEED.pro."""
    programs = [[cls for jar in jars for cls in classes_in(jar)] for jars in PROGRAMS]
    write_library(sum(programs, []), "library.jar")
    jobs = []
    for seed in range(SEEDS):
        number = seed % len(PROGRAMS)
        rules = RuleWriter(programs[number], seed).rules()
        Path(f"{seed}.pro").write_text(rules + "-dontwarn **\n")
        jobs.append(["--release", "--min-api", "26", "--lib", "library.jar", "--pg-conf",
                     f"{seed}.pro", *(["--pg-compat"] if seed % 4 == 3 else []),
                     *map(str, PROGRAMS[number])])
    return jobs


def run_r8(jobs):
    """Writes SEED.r8 for each."""
    Path("jobs").write_text("".join("\t".join([f"{seed}.r8", *flags]) + "\n"
                                    for seed, flags in enumerate(jobs)))
    Path("Seeds.java").write_text(DRIVER)
    subprocess.run(["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", R8_JAR,
                    "Seeds.java", "jobs"], check=True)


def our_seeds(flags):
    Path("print.pro").write_text("-printseeds")
    command = [BUILD / "bin" / "dexlab-r8", "--pg-conf", "print.pro", "--output", "out.zip", *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@unittest.skipUnless(R8_JAR, "R8_JAR does not name Google's compiler")
class SeedsTest(ScratchCase):
    def test_random_rules(self):
        jobs = write_jobs()
        run_r8(jobs)
        total, differences = 0, {}
        for seed, flags in enumerate(jobs):
            expected = set(Path(f"{seed}.r8").read_text().splitlines())
            total += len(expected)
            if lines := expected ^ set(our_seeds(flags).splitlines()):
                differences[seed] = sorted(lines)
        report = "\n".join(f"seed {seed}: {len(lines)} lines, such as {lines[0]}"
                           for seed, lines in differences.items())
        self.assertGreater(total, 20 * SEEDS)
        self.assertLessEqual(len(differences), SEEDS / 4, report)
        self.assertLessEqual(sum(map(len, differences.values())), total * 0.03, report)
