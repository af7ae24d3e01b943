"""`dexlab retrace` prints what Google's retrace prints."""

from pathlib import Path
from random import Random

from random_traces import random_mapping, random_trace
from testing.programs import GUAVA, SHARED_DATA
from tools import RetraceCase, google_retrace, needs_r8

REAL = ["d8/shrunk/mapping.txt", "android/measure/mapping_basic.txt",
        "android/measure/mapping_sqlite.txt"]


@needs_r8
class AgreesWithGoogle(RetraceCase):
    def compare(self, mappings, exceptions):
        pairs = []
        for seed, path in enumerate(mappings):
            trace = random_trace(Random(seed), Path(path).read_text(), exceptions)
            pairs.append((path, self.write(f"{seed}.trace", trace)))
        for (mapping, trace), expected in zip(pairs, google_retrace(pairs)):
            with self.subTest(mapping=mapping):
                self.assertNotEqual(expected, Path(trace).read_text())
                actual = self.run_retrace(mapping, trace).stdout.splitlines()
                expected = expected.splitlines()
                same = next((i for i, (a, b) in enumerate(zip(actual, expected)) if a != b), 0)
                shown = slice(max(same - 3, 0), same + 4)
                self.assertEqual(actual[shown], expected[shown])
                self.assertEqual(len(actual), len(expected))

    def test_on_random_mappings(self):
        self.compare([self.write(f"{seed}.map", random_mapping(Random(seed), seed % 4 != 0))
                      for seed in range(24)], 150)

    def test_on_real_mappings(self):
        if not SHARED_DATA.exists():
            self.skipTest("../shared/data is absent")
        self.compare([SHARED_DATA / name for name in REAL], 1500)

    def test_on_our_mappings(self):
        rules = """-keep,allowobfuscation class com.google.common.cache.* { *; }
                   -keepattributes SourceFile
                   -renamesourcefileattribute SourceFile
                   -dontwarn **"""
        for api in (21, 26):
            self.shrink(rules, "--pg-map-output", f"{api}.map", GUAVA, api=api)
        self.compare(["21.map", "26.map"], 1000)
