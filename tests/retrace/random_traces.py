"""Seeded mappings with every kind of entry, and seeded traces for any mapping."""

import json
import re

PREFIX = "com.android.tools.r8."
NPE = "java.lang.NullPointerException"


def comment(kind, **fields):
    return "      # " + json.dumps({"id": PREFIX + kind, **fields})


def signature(random, name, count, holders=()):
    holder = random.choice([""] + [f"{name}." for name in holders])
    parameters = ",".join(random.choices(["int", "long", "p.C0", "byte[]"], k=count))
    return f"{random.choice(['void', 'int', 'p.C1'])} {holder}{name}({parameters})"


def r8_method(random, own, new_name, line, holders):
    """Returns the entries, and the first line that they leave free."""
    entries = []
    kind = random.choice(["plain"] * 4 + ["synthesized", "outline"])
    for index in range(random.randint(1, 5)):
        size = random.randint(1, 4)
        lines = f"    {line}:{line + size - 1}:"
        line += size + random.choice([0, 0, 2])
        chain = [signature(random, f"inlined{depth}", random.randrange(3), holders)
                 for depth in range(random.choice([0, 0, 1, 3]))] + [own]
        first = random.randint(1, 90)
        original = [f":{first}:{random.choice([first, first + size - 1])}"]
        original += [f":{random.randrange(90)}" for _ in chain[1:]]
        entries += [f"{lines}{method}{at} -> {new_name}" for method, at in zip(chain, original)]
        if index == 0 and kind != "plain":
            entries.append(comment(kind))
        elif len(chain) > 1 and random.random() < 0.5:
            count = random.randrange(1, len(chain))
            entries.append(comment("rewriteFrame", actions=[f"removeInnerFrames({count})"],
                                   conditions=[f"throws(L{NPE.replace('.', '/')};)"]))
        elif kind == "plain" and random.random() < 0.4:
            places = {str(at): line + at for at in range(1, 6)}
            entries.append(comment("outlineCallsite", positions=places, outline="La;a()V"))
            entries += [f"    {at}:{at}:{own}:{at + 100}:{at + 100} -> {new_name}"
                        for at in places.values()]
            line += 6
    return entries, line


def proguard_method(random, own, new_name):
    first = random.randint(1, 30)
    lines = f"{first}:{first + random.randrange(6)}:"
    return [random.choice([f"    {own} -> {new_name}", f"    {lines}{own} -> {new_name}",
                           f"    {lines}{own}:{first + 50}:{first + 52} -> {new_name}"])]


def random_mapping(random, is_r8):
    names = [f"p.C{i}{random.choice(['', 'Kt', '$Inner'])}" for i in range(12)]
    text = ["# " + json.dumps({"id": PREFIX + "mapping", "version": "2.2"})] if is_r8 else []
    for number, name in enumerate(names):
        text.append(f"{name} -> {random.choice(['', 'q.'])}{chr(ord('a') + number)}:")
        if is_r8 and random.random() < 0.7:
            text.append("# " + json.dumps({"id": "sourceFile", "fileName": f"F{number}.kt"}))
        text.append("    int count -> a")
        for new_name in ("a", "b", "<init>"):
            line = random.choice([0, 1, 1])
            for index in range(random.randint(1, 3)):
                # Methods that share a name must differ in their parameters.
                own = signature(random, f"{new_name.strip('<>')}{index % 2}", index)
                if is_r8:
                    entries, line = r8_method(random, own, new_name, line, names + ["gone.GKt"])
                    text += entries
                else:
                    text += proguard_method(random, own, new_name)
    return "\n".join(text) + "\n"


def places_in(mapping):
    """Each method's entry as its class, its name and its lines, all as in the output."""
    places, holder = [], None
    for line in mapping.splitlines():
        if match := re.fullmatch(r"[^#\s]\S* -> (\S+):", line):
            holder = match[1]
        elif match := re.fullmatch(r"\s+(?:(\d+):(\d+):)?[^#]*\(.*-> (\S+)", line):
            places.append((holder, match[3], int(match[1] or 1), int(match[2] or 40)))
    return places


def random_frame(random, places):
    holder, name, first, last = random.choice(places)
    line = random.randint(first, min(last, first + 50))
    if random.random() < 0.1:
        holder, name = random.choice([(holder, "unknown"), ("java.util.List", name)])
    place = random.choices([f":{line}", f":{last + 1}", "", ":0"], [20, 2, 2, 1])[0]
    file = random.choice(["SourceFile", "Unknown Source", "X.kt", "Native Method", ""])
    return f"\tat {random.choice([''] * 9 + ['app//'])}{holder}.{name}({file}{place})"


def random_trace(random, mapping, exceptions):
    places = places_in(mapping)
    lines = []
    for _ in range(exceptions):
        prefix = random.choice(["", "", "12-30 10:00:00.123  1234  1234 E AndroidRuntime: "])
        start = random.choice(["", "Caused by: ", "\tSuppressed: ", 'Exception in thread "main" '])
        thrown = random.choice([NPE, random.choice(places)[0]])
        block = [start + thrown + random.choice(["", ": it went wrong"])]
        block += [random_frame(random, places) for _ in range(random.randint(1, 6))]
        block += random.choice([[], ["\t... 3 more"], [""]])
        lines += [prefix + line for line in block]
    return "\n".join(lines) + "\n"
