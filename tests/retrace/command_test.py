"""`dexlab retrace` on small mappings, with the results written out."""

import hashlib
import textwrap

from tools import RetraceCase

BODY = """\
app.Cart -> a.a:
# {"id":"sourceFile","fileName":"Cart.kt"}
    int count -> a
    1:3:void add(int):10:12 -> a
    4:9:int app.Price.cents():70:70 -> a
    4:9:void add(int):13 -> a
      # {"id":"com.android.tools.r8.rewriteFrame",\
"conditions":["throws(Ljava/lang/NullPointerException;)"],"actions":["removeInnerFrames(1)"]}
    10:10:void add(int):0:0 -> a
      # {"id":"com.android.tools.r8.outlineCallsite","positions":{"1":11,"2":12}}
    11:11:void add(int):20:20 -> a
    12:12:void add(int):21:21 -> a
    13:14:void clear():30:30 -> a
    1:5:void bridge():0:0 -> b
      # {"id":"com.android.tools.r8.synthesized"}
app.Cart$0 -> a.b:
    1:2:int m():0:1 -> a
      # {"id":"com.android.tools.r8.outline"}
app.EmptyCart -> b:
app.Price -> R8$$REMOVED$$CLASS$$0:
# {'id':'sourceFile','fileName':'Money.kt'}
app.UtilKt$1 -> c:
    void run() -> run
"""
HASH = hashlib.sha256(BODY.encode()).hexdigest()
MAPPING = f"# pg_map_id: {HASH}\n# pg_map_hash: SHA-256 {HASH}\n{BODY}"


class Command(RetraceCase):
    def setUp(self):
        super().setUp()
        self.write("map", MAPPING)

    def check(self, trace, expected):
        self.assertEqual(self.retrace("map", textwrap.dedent(trace) + "\n"),
                         textwrap.dedent(expected) + "\n")

    def test_restores_lines_and_inlined_frames(self):
        self.check("at a.a.a(SourceFile:2)", "at app.Cart.add(Cart.kt:11)")
        self.check("at a.a.a(:5)", "at app.Price.cents(Money.kt:70)\nat app.Cart.add(Cart.kt:13)")

    def test_drops_a_callee_that_never_ran(self):
        self.check("Caused by: java.lang.NullPointerException: null\nat a.a.a(:5)",
                   "Caused by: java.lang.NullPointerException: null\nat app.Cart.add(Cart.kt:13)")

    def test_puts_an_outline_back_into_its_caller(self):
        self.check("at a.b.a(:2)\nat a.a.a(:10)", "at app.Cart.add(Cart.kt:21)")

    def test_drops_synthesized_frames(self):
        self.check("at a.a.b(:1)\nat x.Y.z(Y.java:3)", "at x.Y.z(Y.java:3)")

    def test_lists_alternatives(self):
        self.check("E: \tat a.a.a(Unknown Source)",
                   "E: \tat app.Cart.add(Cart.kt)\nE: \t<OR> at app.Cart.clear(Cart.kt)")

    def test_guesses_a_file_that_the_mapping_lacks(self):
        self.check("at c.run(SourceFile:7)", "at app.UtilKt$1.run(Util.kt:7)")

    def test_restores_exceptions_wherever_logs_put_them(self):
        for form in ("{}", "{}: two words", "Caused by: {}: word", "\tSuppressed: {}",
                     'Exception in thread "main" {}: word', "E/AndroidRuntime( 123): {}: word",
                     "W/System.err: {}: two words", "Caused by: java.lang.Error: {}: two words",
                     "12-30 10:00:00.123  12  12 E AndroidRuntime: {}: word"):
            with self.subTest(form):
                self.assertEqual(self.retrace("map", form.format("b")),
                                 form.format("app.EmptyCart") + "\n")

    def test_leaves_other_text_alone(self):
        text = "java.lang.Error: b\nlook at b (or c)\n\n\t... 3 more\nb is not c\n"
        self.assertEqual(self.retrace("map", text), text)

    def test_reads_files_as_people_save_them(self):
        trace = "b\n\tat a.a.a(SourceFile:2)\n"
        for end, start in (("\r\n", ""), ("\r", ""), ("\n", "\ufeff")):
            with self.subTest(end=end, start=start):
                result = self.run_retrace(self.write("saved", start + MAPPING.replace("\n", end)),
                                          self.write("trace", start + trace.replace("\n", end)))
                self.assertEqual((result.stdout, result.stderr),
                                 ("app.EmptyCart\n\tat app.Cart.add(Cart.kt:11)\n", ""))

    def test_refuses_a_trace_of_another_build(self):
        foreign = "at a.a.a(r8-map-id-0123456:2)\n"
        result = self.run_retrace("map", input=foreign)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertRegex(result.stderr, f"its map id is 0123456, and that of map is {HASH}")
        self.assertEqual(self.run_retrace("--ignore-map-id", "map", input=foreign).stdout,
                         "at app.Cart.add(Cart.kt:11)\n")

        result = self.run_retrace("map", input=f"at a.a.a(r8-map-id-{HASH}:2)\n{foreign}")
        self.assertEqual(result.stdout, f"at app.Cart.add(Cart.kt:11)\n{foreign}")
        self.assertIn("0123456 are from another build", result.stderr)

    def test_warns_of_a_mapping_that_is_cut_short(self):
        cut = self.write("cut", MAPPING[:MAPPING.index("app.EmptyCart")])
        self.assertIn("cut short", self.run_retrace(cut, input="b\n").stderr)

    def test_refuses_an_empty_mapping(self):
        result = self.run_retrace(self.write("empty", ""), input="b\n")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("the mapping is empty", result.stderr)

    def test_names_the_line_that_is_no_mapping(self):
        for text, message in (("a.B -> a:\n    void f( -> a\n", "line 2: the method is not"),
                              ("\tat a.a(:1)\n", "line 1: it has no '->'"),
                              ("a.B -> a:\na.C -> a:\n", "line 2: both a.B and a.C")):
            result = self.run_retrace(self.write("bad", text), input="at a.a(:1)\n")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(f"bad, {message}", result.stderr)
