load("//rules:script.bzl", "script")

package(default_visibility = ["//visibility:public"])

script(name = "d8_dexbuilder", text = "echo Google >&2; exit 1")

script(name = "d8_dexmerger", text = "echo Google >&2; exit 1")

# Each archive is a shard of its own.
script(name = "dexsharder", text = 'to=$1; shift; for n in $(seq $#); do cp "${!n}" "$to/$n.shard.zip"; done')

alias(name = "dexbuilder", actual = ":d8_dexbuilder")

alias(name = "dexbuilder_after_proguard", actual = ":d8_dexbuilder")

alias(name = "dexmerger", actual = ":d8_dexmerger")
