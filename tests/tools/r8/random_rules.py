"""Random keep rules. Each is made from a real class and its members, so most match something."""

import random

CLASS_FLAGS = {"public": 0x1, "final": 0x10, "abstract": 0x400}
MEMBER_FLAGS = {**CLASS_FLAGS, "private": 0x2, "protected": 0x4, "static": 0x8, "bridge": 0x40,
                "synchronized": 0x20, "transient": 0x80, "synthetic": 0x1000}
CLASS_KINDS = {"interface": 0x200, "@interface": 0x2000, "enum": 0x4000}
OPTIONS = ["keep"] * 4 + ["keepclasseswithmembers", "keepclassmembers"] * 2 + [
    "keepnames", "keepclassmembernames", "keepclasseswithmembernames"]
MODIFIERS = ["allowobfuscation", "allowoptimization", "allowshrinking", "includedescriptorclasses"]


class RuleWriter:
    def __init__(self, classes, seed):
        self.classes = classes
        self.random = random.Random(seed)

    def chance(self, share):
        return self.random.random() < share

    def one_of(self, *choices):
        return self.random.choice(choices)

    def blurred(self, name, stars):
        if name.startswith("<") or self.chance(0.4):
            return name
        start = self.random.randrange(len(name))
        end = self.random.randint(start + 1, len(name))
        if "[" in name or "]" in name:
            return self.one_of("**" + name[name.index("["):], "***")
        return self.one_of(name[:start] + stars, name[:start] + "*", stars + name[start:],
                           name[:start] + "?" + name[start + 1:], name[:start] + stars + name[end:])

    def type(self, name):
        return self.one_of("***", "**", "%") if self.chance(0.25) else self.blurred(name, "**")

    def conditions(self, item, flags):
        words = ["@" + self.blurred(name, "**") for name in item.annotations if self.chance(0.6)]
        words += [("" if item.access & bit else "!") + word for word, bit in flags.items()
                  if self.chance(0.3 if item.access & bit else 0.06)]
        return words

    def header(self, cls):
        words = self.conditions(cls, CLASS_FLAGS)
        kind, bit = self.one_of(*CLASS_KINDS.items())
        words.append(("" if cls.access & bit else "!") + kind if self.chance(0.3) else "class")
        has_supertype = self.chance(0.3)
        is_any = self.chance(0.6 if has_supertype else 0.1)
        names = ["*" if is_any else self.blurred(cls.name, "**")]
        if self.chance(0.2):
            other = self.blurred(self.one_of(*self.classes).name, "**")
            names.insert(0, self.one_of("", "!") + other)
        words.append(", ".join(names))
        if has_supertype:
            words += [self.one_of("extends", "implements"),
                      self.blurred(self.one_of(*cls.supertypes), "**")]
        return " ".join(words)

    def member(self, member):
        words = self.conditions(member, MEMBER_FLAGS)
        if self.chance(0.25):
            words.append(self.one_of("*", "<fields>" if member.parameters is None else "<methods>"))
            return " ".join(words) + ";"
        text = self.blurred(member.name, "*")
        if not member.name.startswith("<"):
            text = f"{self.type(member.type)} {'!' if self.chance(0.05) else ''}{text}"
        if member.parameters is not None:
            parameters = "..." if self.chance(0.3) else ", ".join(map(self.type, member.parameters))
            text += f"({parameters})"
        return " ".join([*words, text]) + ";"

    def members(self, cls, most=3):
        """Some may be inherited."""
        choices = cls.members + [member for other in self.classes if other.name in cls.supertypes
                                 for member in other.members]
        chosen = self.random.sample(choices, min(len(choices), self.random.randint(0, most)))
        return " { " + " ".join(map(self.member, chosen)) + " }" if chosen else ""

    def option(self):
        option = self.one_of(*OPTIONS)
        return "-" + ",".join([option, *(word for word in MODIFIERS if self.chance(0.1))])

    def rule(self):
        cls, other = self.one_of(*self.classes), self.one_of(*self.classes)
        if self.chance(0.8):
            return f"{self.option()} {self.header(cls)}{self.members(cls)}"
        if self.chance(0.5):
            return (f"-if {self.header(cls)}{self.members(cls, 2)}\n"
                    f"{self.option()} {self.header(other)}{self.members(other)}")
        package = cls.name.rpartition(".")[0]
        condition, target = self.one_of(
            ("class **$*", "class <1>" + self.members(cls)),
            (f"class {package}.*", f"class {package}.<1>$*" + self.members(cls)),
            ("interface **", "class * implements <1>" + self.members(cls)),
            (f"class {package}.* {{ ** get*(); }}", "class <2> { *** *<3>*(...); }"))
        return f"-if {condition}\n{self.option()} {target}"

    def rules(self):
        return "".join(self.rule() + "\n" for _ in range(self.random.randint(3, 8)))
