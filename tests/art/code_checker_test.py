"""Each rule of tools/CodeChecker finds its fault, and only below the API level that mends it."""

import tempfile
import unittest
from pathlib import Path

from harness import final_code, machine
from harness.process import run

NEVER = 99
CALL_SELF = "invoke-static {}, LC;->f()V | "
# The problem, the first API level without it, and a method that has it.
RELEASE_FAULTS = [
    ("a two-address multiplication", 23, "static f(I)V", "mul-int/2addr p0, p0"),
    ("long-to-int onto its source", 23, "static f(J)V", "long-to-int p0, p0"),
    ("a write to the receiver's register", 23, "f()V", "const-wide v3, 0"),
    (
        "a constant between a float comparison and its branch",
        23,
        "static f(F)V",
        "cmpl-float v0, p0, p0 | const v1, 1 | if-gez v0, :end | :end",
    ),
    ("a move of a constant", 23, "static f()V", "const v0, 7 | move v1, v0"),
    (
        "a handler that is a loop header",
        23,
        "static f([I)V",
        ":a | if-eqz p0, :b | array-length v0, p0 | goto :a | :b | .catchall {:a .. :b} :a",
    ),
    (
        "a forwarding constructor without a local",
        23,
        "constructor <init>(DDLC;)V",
        "invoke-direct/range {p0 .. p5}, LBase;-><init>(DDLC;)V",
    ),
    ("a long result that half overlaps an operand", 24, "static f(J)V", "add-long v3, p0, p0"),
    ("filled-new-array of objects", 24, "static f(LC;)V", "filled-new-array {p0}, [LC;"),
    (
        "a jump to a long multiply that feeds an add",
        24,
        "static f(J)V",
        "goto :a | :a | mul-long v0, p0, p0 | add-long/2addr p0, v0",
    ),
    ("many self-calls without a handler", 24, "static f()V", CALL_SELF * 5),
    ("aget-wide onto its array", 28, "static f([JI)V", "aget-wide p0, p0, p1"),
    (
        "instance-of after a move between the same registers",
        29,
        "static f(LC;)V",
        "move-object v0, p0 | instance-of p0, v0, LD;",
    ),
    (
        "one move-exception for several types",
        29,
        "static f([I)V",
        ":a | array-length v0, p0 | return-void | :b | move-exception v0 | "
        ".catch LE; {:a .. :b} :b | .catch LF; {:a .. :b} :b",
    ),
    (
        "a new String that was merged on the way to its constructor",
        29,
        "static f(Z)V",
        "new-instance v0, Ljava/lang/String; | if-eqz p0, :a | "
        "new-instance v0, Ljava/lang/String; | "
        ":a | invoke-direct {v0}, Ljava/lang/String;-><init>()V",
    ),
    (
        "a covariant Buffer method",
        29,
        "static f(Ljava/nio/IntBuffer;)V",
        "invoke-virtual {p0}, Ljava/nio/IntBuffer;->flip()Ljava/nio/IntBuffer;",
    ),
    (
        "a return of a subtype that the device may lack",
        33,
        "static f(Landroid/New;)Ljava/lang/Thread;",
        "return-object p0",
    ),
    (
        "invoke-interface of a method of Object",
        34,
        "static f(LI;)V",
        "invoke-interface {p0}, LI;->hashCode()I",
    ),
    (
        "a branch on instance-of of what may be the constant null",
        NEVER,
        "static f(LC;)V",
        "const v0, 0 | :a | instance-of v1, v0, LD; | if-nez v1, :b | "
        "move-object v0, p0 | goto :a | :b",
    ),
    (
        "a branch on instance-of of an array of interfaces",
        NEVER,
        "static f([Ljava/lang/Runnable;)V",
        "instance-of v0, p0, [LC; | if-eqz v0, :a | :a",
    ),
    (
        "a subtype in filled-new-array",
        NEVER,
        "static f(LC;)V",
        "filled-new-array {p0}, [Ljava/lang/String;",
    ),
    (
        "a local of the wrong kind (x)",
        NEVER,
        "static f()V",
        'const v0, 7 | .local v0, "x":LC; | .line 1',
    ),
    (
        "a local of an unrelated class (x)",
        NEVER,
        "static f(LC0;)V",
        '.local p0, "x":LC1; | .line 1',
    ),
]
INTERFACE_FAULTS = [
    ("code in an interface", 24, "static f()V", "nop"),
    (
        "an array's clone() in an interface",
        36,
        "static constructor <clinit>()V",
        "const v0, 0 | invoke-virtual {v0}, [I->clone()Ljava/lang/Object;",
    ),
]


def smali(name, flags, header, body):
    lines = [f".class {flags} {name}", ".super Ljava/lang/Object;", f".method {header}"]
    lines.append(".locals 0" if "<init>" in header else ".locals 4")
    lines += body.replace("LC;->f", f"{name}->f").split(" | ")
    return "\n".join([*lines, "return-void", ".end method"])


class CodeCheckerTest(unittest.TestCase):
    def test_each_rule_finds_its_fault_below_its_level(self):
        faults = [("public", *fault) for fault in RELEASE_FAULTS]
        faults += [("interface abstract", *fault) for fault in INTERFACE_FAULTS]
        with tempfile.TemporaryDirectory() as folder:
            for i, (flags, _, _, header, body) in enumerate(faults):
                Path(folder, f"C{i}.smali").write_text(smali(f"LC{i};", flags, header, body))
            dex = Path(folder, "classes.dex")
            run(
                "java",
                *machine.QUICK_JVM,
                "-jar",
                machine.debian_jar("smali"),
                "a",
                "-o",
                dex,
                folder,
            )
            for api in (22, 23, 24, 28, 29, 33, 34, 36):
                found = {
                    line.partition("->")[0] for line in final_code.problems([dex], "release", api)
                }
                expected = {
                    f"{problem}: LC{i};"
                    for i, (_, problem, level, _, _) in enumerate(faults)
                    if api < level
                }
                if api >= 24:
                    version = "037" if api == 24 else "039"
                    expected.add(f"DEX version 035 instead of {version}: {dex}")
                self.assertEqual(found, expected, f"API {api}")
