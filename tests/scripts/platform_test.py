"""The compilers reach the system only through src/support/platform."""

import re
import unittest

from testing.programs import SOURCE

# The layer itself, and what is built only for Linux. The timing library must stand alone.
EXEMPT = ("support/platform/", "timing/probes.cc", "support/files/file_descriptor.h", "lab/",
          "tools/dexlab/", "formats/elf/", "formats/android/")
# Libraries that scripts/cross has for every platform, and a header that each of them has.
PORTABLE = re.compile(r"(dexlab|fmt|nlohmann|protozero|rapidjson|tsl)/.*|"
                      r"(expat|libdeflate|sched|xxhash)\.h")
# With MinGW these lose long or non-ASCII paths, or the bytes of line ends. std::thread has too
# small a stack on macOS.
UNFIT = re.compile(r"#include <(?:filesystem|fstream|csignal)>|\bstd::(?:j?thread\b(?!::)|async\b)|"
                   r"\bf(?:re)?open\(|support/files/file_descriptor\.h|support/platform/\w+/")


def findings(text):
    code = re.sub(r"//.*", "", text)
    headers = re.findall(r"#\s*include <(.*[./].*)>", code)
    return [header for header in headers if not PORTABLE.fullmatch(header)] + UNFIT.findall(code)


class PlatformTest(unittest.TestCase):
    def test_what_is_not_portable_is_found(self):
        for line in ("#include <unistd.h>", "#include <sys/stat.h>", "#include <filesystem>",
                     '#include "support/platform/posix/status.h"', "std::thread worker(f);"):
            self.assertEqual(len(findings(line)), 1, line)
        self.assertEqual(findings("#include <vector>\n#include <fmt/core.h>\n// std::thread"), [])

    def test_the_compilers_have_none_of_it(self):
        files = {str(file.relative_to(SOURCE / "src")): file for pattern in ("*.cc", "*.h")
                 for file in (SOURCE / "src").rglob(pattern)}
        self.assertIn("tools/d8/main.cc", files)
        found = {name: findings(file.read_text()) for name, file in files.items()
                 if not name.startswith(EXEMPT)}
        self.assertEqual({name: items for name, items in found.items() if items}, {})
