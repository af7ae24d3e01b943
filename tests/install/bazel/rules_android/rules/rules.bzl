"""An aspect dexes each library, and a binary merges the archives, both whole and in shards."""

ArchivesInfo = provider("The DEX archives of a library and its dependencies.", fields = ["files"])

def _tool(name):
    return attr.label(default = Label("//tools/android:" + name), cfg = "exec", executable = True)

def _dex(ctx, jar, builder, flags):
    archive = ctx.actions.declare_file("_dx/%s/%s.dex.zip" % (ctx.label.name, jar.basename))
    args = ctx.actions.args().add("--input_jar", jar).add("--output_zip", archive).add_all(flags)
    args.use_param_file("@%s", use_always = True).set_param_file_format("multiline")
    android = ctx.fragments.android
    ctx.actions.run(
        mnemonic = "DexBuilder",
        executable = builder,
        arguments = [args],
        inputs = [jar],
        outputs = [archive],
        execution_requirements = {
            "supports-workers": "1" if android.persistent_android_dex_desugar else "0",
            "supports-multiplex-workers": "1" if android.persistent_multiplex_android_dex_desugar else "0",
        },
    )
    return archive

def _dex_aspect_impl(_target, ctx):
    flags = ["--nolocals", "--nooptimize", "--min_sdk_version", "23"]
    return [ArchivesInfo(files = [_dex(ctx, ctx.rule.file.jar, ctx.executable._dexbuilder, flags)])]

_dex_aspect = aspect(
    implementation = _dex_aspect_impl,
    attrs = {"_dexbuilder": _tool("dexbuilder")},
    fragments = ["android"],
)

library = rule(implementation = lambda ctx: [], attrs = {"jar": attr.label(allow_single_file = True)})

def _binary_impl(ctx):
    archives = [_dex(ctx, ctx.file.jar, ctx.executable._dexbuilder, [])]
    for dep in ctx.attr.deps:
        archives += dep[ArchivesInfo].files

    whole = ctx.actions.declare_file(ctx.label.name + ".dex.zip")
    args = ctx.actions.args().add("--multidex", "minimal").add_all(archives, before_each = "--input")
    ctx.actions.run(
        mnemonic = "DexMerger",
        executable = ctx.executable._dexmerger,
        arguments = [args.add("--output", whole)],
        inputs = archives,
        outputs = [whole],
    )

    shards = ctx.actions.declare_directory("dexsplits/" + ctx.label.name)
    merged = ctx.actions.declare_directory("dexfiles/" + ctx.label.name)
    ctx.actions.run(
        mnemonic = "ShardForMultidex",
        executable = ctx.executable._dexsharder,
        arguments = [shards.path] + [archive.path for archive in archives],
        inputs = archives,
        outputs = [shards],
        use_default_shell_env = True,
    )

    # Bazel itself chooses these actions' arguments.
    android_common.create_dex_merger_actions(
        ctx,
        output = merged,
        input = shards,
        dexopts = [],
        dexmerger = ctx.attr._dexmerger.files_to_run,
        min_sdk_version = 0,
    )
    return [DefaultInfo(files = depset([whole, merged]))]

binary = rule(
    implementation = _binary_impl,
    attrs = {
        "jar": attr.label(allow_single_file = True),
        "deps": attr.label_list(aspects = [_dex_aspect]),
        "_dexbuilder": _tool("dexbuilder_after_proguard"),
        "_dexmerger": _tool("dexmerger"),
        "_dexsharder": _tool("dexsharder"),
    },
    fragments = ["android"],
)
