load("@rules_android//rules:rules.bzl", "binary", "library")

# Bazel's own host platform would need modules from the network.
platform(name = "host")

library(name = "lib", jar = "lib.jar")

binary(name = "app", jar = "app.jar", deps = [":lib"])
