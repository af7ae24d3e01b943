#!/usr/bin/env python3
"""Usage: many_rules.py COUNT JAR...

Prints that many different rules, in the shapes that libraries and resource compilers write. They
name the jars' classes and others like them, but keep no more code, so only matching costs time.
"""

import sys
import zipfile

SHAPES = [
    "-keep class {absent} {{ <init>(android.content.Context); }}",
    "-keepnames class {real} {{ void method{n}(); }}",
    "-keep class {package}.absent{n}.** {{ *; }}",
    "-keep class * extends {absent} {{ public *; }}",
    "-keepclasseswithmembers class * {{ @{absent} <methods>; }}",
    "-keepclassmembers class * {{ void onEvent{n}(...); }}",
    "-if class **.R$layout {{ int layout{n}; }} -keep class {absent} {{ <init>(...); }}",
    "-if class {real} -keep class {real}Adapter{n} {{ <init>(); }}",
    "-if class ** -keep class <1>_Generated{n}",
    "-if @{absent} class * -keepclassmembers class <1> {{ <fields>; }}",
    "-keep @{absent} class * {{ *; }}",
    "-keep class **$$Binder{n} {{ *; }}",
    "-keepnames class **.generated{n}.*",
    "-keepclassmembers class * {{ public void *({absent}); }}",
    "-keepclassmembers class * implements {real} {{ static ** CREATOR{n}; }}",
    "-if class * {{ @{absent} <fields>; }} -keep class <1>",
]


def main(count: int, jars: list[str]) -> None:
    classes: list[str] = []
    for jar in jars:
        with zipfile.ZipFile(jar) as archive:
            classes += [name.removesuffix(".class").replace("/", ".") for name in archive.namelist()
                        if name.endswith(".class") and "-" not in name]
    for n in range(count):
        real = classes[n * 7919 % len(classes)]
        package = real.rpartition(".")[0]
        shape = SHAPES[n % len(SHAPES)]
        print(shape.format(n=n, real=real, package=package, absent=f"{package}.Absent{n}"))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
