"""A program that is one line of Bash."""

def _script_impl(ctx):
    file = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(file, "#!/bin/bash\n" + ctx.attr.text, is_executable = True)
    return [DefaultInfo(executable = file)]

script = rule(implementation = _script_impl, attrs = {"text": attr.string()}, executable = True)
