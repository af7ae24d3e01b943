"""Runs the manual's examples and follows its links. docs/development.md has the conventions."""

import functools
import os
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from testing.class_files import RETURN, ClassFile
from testing.dashboard import visit
from testing.programs import BUILD, JAVA_HOME, SOURCE, TIMEOUT, ScratchCase, zip_of

PAGES = [*SOURCE.glob("*.md"), *sorted(SOURCE.glob("docs/*.md"))]
ENVIRONMENT = {
    **os.environ, "PATH": f"{BUILD}/bin:{os.environ['PATH']}", "JAVA_HOME": str(JAVA_HOME), "SOURCE": str(SOURCE),
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
}
EXAMPLE = re.compile(r"<!-- setup:(?P<setup>.*?)-->|^ *```console\n(?P<console>.*?)^ *```", re.DOTALL | re.MULTILINE)
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def commands_of(page: Path) -> list[str]:
    commands = []
    for example in EXAMPLE.finditer(page.read_text()):
        if example["setup"]:
            commands.append(example["setup"].strip())
        else:
            commands += re.findall(r"^ *\$ (.*)", example["console"].replace("\\\n", " "), re.MULTILINE)
    return commands


@functools.cache
def help_of(*command: str) -> str:
    result = subprocess.run([*command, "--help"], env=ENVIRONMENT, capture_output=True, text=True, check=False)
    return result.stdout if result.returncode == 0 else ""


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Examples(ScratchCase):
    def shell(self, command: str) -> None:
        if re.match(r"dexlab serve\b", command):
            words = shlex.split(re.sub(r"--port \d+", "", command), comments=True)
            self.assertIn("<title>", visit(words, env=ENVIRONMENT))
            return
        expected = re.search(r"# .*exits (\d+)$", command, re.IGNORECASE)
        result = subprocess.run(["bash", "-ec", command], env=ENVIRONMENT, capture_output=True, text=True,
                                timeout=TIMEOUT, check=False)
        self.assertEqual(result.returncode, int(expected[1]) if expected else 0,
                         f"$ {command}\n{result.stdout}{result.stderr}")

    def make_project(self) -> None:
        main = ClassFile("com/example/Main").method("main", "([Ljava/lang/String;)V")
        added = ClassFile("com/example/a")
        added.method("a", code=added.load_string("hello") + b"\x57" + RETURN)
        for name, classes in (("old", [main]), ("new", [main, added])):
            self.write("app.jar", zip_of({f"{cls.name}.class": cls for cls in classes}))
            self.shell("dexlab-d8 app.jar && mv classes.dex app.dex")
            self.write(f"{name}.apk", zip_of({"AndroidManifest.xml": "", "classes.dex": Path("app.dex").read_bytes()}))
        shutil.copy("new.apk", "app.apk")
        self.write("android.jar", zip_of({"android/app/Activity.class": ClassFile("android/app/Activity")}))
        self.write("mapping.txt", "com.example.Greeter -> com.example.a:\n    void greet() -> a\n")
        self.shell("git init -q -b main && git add . && git commit -q -m 'Add the app'")

    def test_console_blocks_run(self):
        pages = {page: commands for page in PAGES if (commands := commands_of(page))}
        self.assertTrue(pages)
        for page, commands in pages.items():
            with self.subTest(page.name):
                os.mkdir(self.folder / page.stem)
                os.chdir(self.folder / page.stem)
                self.make_project()
                for command in commands:
                    self.shell(command)


class References(unittest.TestCase):
    def test_shell_blocks_use_commands_and_flags_that_exist(self):
        call = re.compile(r"(?:^|[ /])(dexlab-[dr]8|dexlab [a-z]+)\b([^#|;&\n]*)", re.MULTILINE)
        for page in PAGES:
            blocks = (text for language, text in FENCED.findall(page.read_text()) if language == "sh")
            for command, arguments in call.findall(re.sub(r"#.*|\\\n", " ", "\n".join(blocks))):
                with self.subTest(page=page.name, command=command):
                    known = re.findall(r"--[\w-]+", help_of(*command.split()))
                    self.assertTrue(known, "there is no such command")
                    self.assertEqual(set(re.findall(r"(?<= )--[\w-]+", arguments)) - {"--help", *known}, set())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!\w+:)([^) ]+)\)", FENCED.sub("", page.read_text())):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))
