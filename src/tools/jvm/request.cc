#include "tools/jvm/request.h"

#include "support/error.h"
#include "support/failure.h"
#include "support/files/files.h"
#include "support/version.h"
#include "tools/d8/command_line.h"

namespace dexlab::jvm {
namespace {

using compiler::CommandLine;
using compiler::Destination;
using compiler::Level;
using compiler::Options;

CommandLine command_of(const Frame& request) {
  std::vector<std::string> arguments;
  for (const Field& field : request.fields) {
    if (field.tag == Tag::kArgument) arguments.emplace_back(field.name);
  }
  CommandLine command = compiler::parse_command_line(arguments);
  Options& options = command.options;
  for (const Field& field : request.fields) {
    const auto input = [&] { return compiler::Input{std::string(field.name), field.content}; };
    switch (field.tag) {
      case Tag::kArgument: break;
      case Tag::kInput: options.inputs.push_back(input()); break;
      case Tag::kDesugaredLibrary: options.desugared_libraries.push_back(input()); break;
      case Tag::kStartupProfile: options.startup_profiles.push_back(input()); break;
      case Tag::kGlobals: options.globals_output = Destination::memory(); break;
      case Tag::kGraphNode: options.desugar_graph_output = Destination::memory(); break;
      case Tag::kBuildMetadata: options.build_metadata_output = Destination::memory(); break;
      default: fail("a request cannot have a field of tag {}", static_cast<int>(field.tag));
    }
  }
  return command;
}

void add_destinations(const Options& options, FrameWriter& reply) {
  reply.add(Tag::kDestination, options.output.path);
  for (const auto* output :
       {&options.globals_output, &options.main_dex_list_output, &options.mapping_output,
        &options.partition_map_output, &options.build_metadata_output,
        &options.desugar_graph_output, &options.dump_output}) {
    if (*output && !(*output)->is_memory) reply.add(Tag::kDestination, (*output)->path);
  }
  for (const compiler::ProfileRewrite& profile : options.art_profiles) {
    reply.add(Tag::kDestination, profile.output.path);
  }
  if (!options.trace_file.empty()) reply.add(Tag::kDestination, options.trace_file);
}

void add_outputs(const Options& options, const compiler::Result& result, FrameWriter& reply) {
  const auto is_wanted = [](const std::optional<Destination>& to) { return to && to->is_memory; };
  for (const compiler::MemoryFile& file : result.globals_files) {
    reply.add(Tag::kGlobals, file.name, file.content.bytes());
  }
  if (is_wanted(options.build_metadata_output)) {
    reply.add(Tag::kBuildMetadata, result.reports.build_metadata);
  }
  if (!is_wanted(options.desugar_graph_output)) return;
  ByteBuffer content;
  for (const compiler::DesugarGraph::Node& node : result.reports.desugar_graph.nodes) {
    content.clear();
    content.write(node.place);
    content.append(raw_bytes(std::span(node.dependencies)));
    reply.add(Tag::kGraphNode, node.origin, content.bytes());
  }
}

Tag tag_of(Level level) {
  if (level == Level::kError) return Tag::kError;
  return level == Level::kWarning ? Tag::kWarning : Tag::kInfo;
}

compiler::Result compile(const CommandLine& command, compiler::Engine& engine,
                         const std::atomic<bool>& cancelled, FrameWriter& reply) {
  const std::string& trace_file = command.options.trace_file;
  timing::Timing timing;
  if (command.print_times || !trace_file.empty()) {
    timing.start(fmt::format("dexlab-d8 {}", version()),
                 {.memory = command.print_memory, .trace = !trace_file.empty()});
  }
  timing.cancel_on(cancelled);
  const auto print = [&](std::string_view text) { reply.add(Tag::kPrinted, text); };
  const compiler::Listener listener{
      .diagnostic = [&](Level level, std::string_view text) { reply.add(tag_of(level), text); },
      .ir_dump = print,
      .print = print};

  compiler::Result result = engine.compile(command.options, listener, timing);
  if (!trace_file.empty()) write_file(trace_file, timing.trace_json());
  if (command.print_times) reply.add(Tag::kPrinted, timing.report(command.thresholds));
  add_outputs(command.options, result, reply);
  return result;
}

}  // namespace

void answer(const Frame& request, compiler::Engine& engine, const std::atomic<bool>& cancelled,
            std::FILE* replies) {
  FrameWriter reply(request.request);
  // It is freed after the answer has gone, so that the caller need not wait for that.
  compiler::Result result;
  try {
    const CommandLine command = command_of(request);
    for (const std::string& warning : command.warnings) reply.add(Tag::kWarning, warning);
    if (command.help) {
      reply.add(Tag::kPrinted, compiler::usage());
    } else if (command.version) {
      reply.add(Tag::kPrinted, fmt::format("dexlab-d8 {}\n", version()));
    } else {
      add_destinations(command.options, reply);
      reply.send(replies);
      result = compile(command, engine, cancelled, reply);
    }
    reply.add(Tag::kSucceeded);
  } catch (const std::exception& error) {
    reply.add(Tag::kFailed, describe_failure(error));
  }
  reply.send(replies);
}

}  // namespace dexlab::jvm
