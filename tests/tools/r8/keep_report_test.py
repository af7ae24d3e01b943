"""The report on what each rule keeps, and what `dexlab` makes of it."""

import json
import subprocess
from pathlib import Path

from case import ShrinkerCase
from testing.programs import GUAVA

RULES = [
    "-keep class com.google.common.base.Splitter { public *; }",
    "-keep class com.google.common.hash.Hashing { public static *** sha256(); }",
    "-keep class com.google.common.math.DoubleMath { *; }",
    "-keep class com.google.common.net.HttpHeaders { *; }",
    "-keep class com.google.common.cache.CacheBuilder { public *; }",
    "-keep,allowobfuscation class com.google.common.primitives.Chars { public *; }",
]
OPTIONS = "\n-dontwarn **\n-keepattributes Signature,InnerClasses,EnclosingMethod,*Annotations"


class KeepReport(ShrinkerCase):
    def report(self, *arguments) -> list[dict]:
        self.shrink(*arguments, "--keep-report-output", "rules.json")
        return json.loads(Path("rules.json").read_text())["keep_rules"]

    def small_job(self, library_rules: str) -> list:
        library = self.jar("q/B", "q/C", path="libs/q-1.0.jar",
                           files={"META-INF/proguard/q.pro": library_rules})
        rules = "-keep class p.A\n-keep class p.A*\n\n-keep class p.Absent\n-dontwarn x"
        return [self.jar("p/A"), library, *self.rules(rules)]

    def test_each_rule_has_its_place_and_what_it_alone_keeps(self):
        job = self.small_job("# Ours\n-keep class q.B {  # all\n  *;\n}")
        first, *others = self.report(*job)
        self.assertGreater(first.pop("bytes"), 60)
        self.assertEqual(first, {
            "rule": "-keep class q.B { *; }", "file": "libs/q-1.0.jar!META-INF/proguard/q.pro",
            "line": 2, "library": "libs/q-1.0.jar", "matches": True,
            "classes": 1, "fields": 0, "methods": 1})
        self.assertEqual([(r["line"], r["library"], r["matches"], r["bytes"]) for r in others],
                         [(1, None, True, 0), (2, None, True, 0), (4, None, False, 0)])
        for _ in range(2):
            self.shrink(*job, "--keep-report-output", "rules.txt")
        self.assertIn("These match nothing.\n\n  app.pro:4\n    -keep class p.Absent\n",
                      Path("rules.txt").read_text())

    def test_the_bytes_are_close_to_what_deleting_the_rule_saves(self):
        def job(rules: list[str]) -> list:
            return [GUAVA, *self.rules("\n".join(rules) + OPTIONS)]

        whole = self.shrink(*job(RULES))["classes.dex"]
        report = self.report(*job(RULES))
        self.assertEqual(self.shrink(*job(RULES), "--keep-report-output", "r.txt")["classes.dex"],
                         whole)
        self.assertEqual(len(report), len(RULES))
        for row in report:
            rest = [rule for rule in RULES if rule != row["rule"]]
            saved = len(whole) - len(self.shrink(*job(rest))["classes.dex"])
            # The cache needs Splitter too, and could optimise it if no rule kept it.
            least = 0.4 if "Splitter" in row["rule"] else 0.95
            self.assertTrue(least <= row["bytes"] / saved <= 1.05, (row, saved))

    def test_diff_names_the_new_rule(self):
        for name, more in [("old", ""), ("new", "-keep class q.C\n")]:
            self.succeed(*self.small_job(more + "-keep class q.B"), "--output", name,
                         "--keep-report-output", f"{name}.json")
        diff = ["diff", "old/classes.dex", "new/classes.dex",
                "--old-keep-report", "old.json", "--new-keep-report", "new.json"]
        self.assertRegex(self.dexlab(*diff), r"Keep rules: a new rule in q-1.0.jar keeps \d+ B\n")
        self.assertIn("`q-1.0.jar: -keep class q.C`", self.dexlab(*diff, "--markdown"))
        self.assertIn("rule,q-1.0.jar: -keep class q.C,added,0,", self.dexlab(*diff, "--csv"))
        (change,) = json.loads(self.dexlab(*diff, "--json"))["rules"]
        self.assertEqual((change["rule"], change["status"]), ("-keep class q.C", "added"))

    def test_explain_names_the_rule_that_a_commit_brought(self):
        def git(*arguments):
            subprocess.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.com",
                            *arguments], check=True, capture_output=True)

        git("init", "-b", "main")
        self.write("dexlab.toml", """iterations = 2
            warmups = 0
            control = false
            fail_on_nondeterminism = true
            [benchmark.App]
            kind = "shrink"
            program = ["app.jar", "libs/q-1.0.jar"]
            rules = "app.pro"
            """)
        for rules in ["-keep class q.B", "-keep class q.C { *; }\n-keep class q.B"]:
            self.small_job(rules)
            git("add", "dexlab.toml", "app.jar", "app.pro", "libs")
            git("commit", "-m", "Change the rules")
            self.dexlab("run")
        self.assertRegex(self.dexlab("explain"), r"a new rule in q-1.0.jar keeps \d+ B\n")
        (benchmark,) = json.loads(self.dexlab("explain", "--json"))["benchmarks"]
        self.assertEqual([rule["rule"] for rule in benchmark["rules"]], ["-keep class q.C { *; }"])
