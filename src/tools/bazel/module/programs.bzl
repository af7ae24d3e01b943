"""Makes targets of the programs that were installed with this module."""

def _installed_programs_impl(ctx):
    # This module is share/dexlab/bazel of the installation.
    ctx.watch(Label("//:MODULE.bazel"))
    prefix = ctx.path(Label("//:MODULE.bazel")).realpath.dirname.dirname.dirname.dirname
    for name in ctx.attr.programs:
        if not prefix.get_child("bin", name).exists:
            fail("%s is missing. The module must stay in share/dexlab/bazel of its installation" %
                 prefix.get_child("bin", name))

        # A sandbox may hide the installation, as it does /tmp, so a link would not do.
        ctx.file(name, ctx.read(prefix.get_child("bin", name), watch = "yes"), executable = True)
    ctx.file("BUILD.bazel", "exports_files(%r)\n" % ctx.attr.programs)

installed_programs = repository_rule(
    implementation = _installed_programs_impl,
    attrs = {"programs": attr.string_list()},
    # The module's path may come to name another installation of the same version.
    local = True,
)

def _program_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.file.file, is_executable = True)
    return [DefaultInfo(executable = executable)]

# The attributes of rules_android's toolchain accept no plain file.
program = rule(
    implementation = _program_impl,
    attrs = {"file": attr.label(allow_single_file = True, mandatory = True)},
    executable = True,
)
