#include "compiler/shrink/shrink.h"

#include "compiler/shrink/prune/prune.h"
#include "compiler/shrink/rename/renamer.h"
#include "compiler/shrink/report/findings.h"
#include "compiler/shrink/trace/tracer.h"
#include "formats/keep_rules/configuration.h"

namespace dexlab::shrink {
namespace {

using keep_rules::RuleKind;

bool asks_why(const keep_rules::Configuration& rules) {
  return std::ranges::any_of(rules.rules, [](const keep_rules::Rule& rule) {
    return rule.kind == RuleKind::kWhyAreYouKeeping || rule.kind == RuleKind::kCheckDiscard ||
           rule.kind == RuleKind::kWhyAreYouNotObfuscating;
  });
}

class Shrinker {
 public:
  explicit Shrinker(const Job& job)
      : job_(job),
        program_(job.symbols, job.inputs, job.types, job.host),
        trace_(program_, job.rules, job.reports_on_rules || asks_why(job.rules)) {}

  Shrunk run() {
    job_.timing.time("Trace", [&] { trace(); });
    job_.timing.time("Explain", [&] { explain(); });
    job_.timing.time("Prune", [&] { prune(trace_); });
    find_missing_classes(trace_, result_.findings);
    result_.outside_classes = trace_.outside_classes;
    job_.timing.time("Choose names", [&] { choose_names(); });
    job_.timing.time("Rename", [&] { rename(); });
    return std::move(result_);
  }

 private:
  void trace() {
    const program::Hierarchy inputs(job_.symbols, job_.inputs);
    RuleMatcher matcher(job_.rules, job_.types, inputs, job_.symbols, job_.threads,
                        job_.class_path_types);
    matches_ = job_.timing.time("Match rules", [&] { return matcher.match_unconditional(); });
    trace_program(trace_, matcher, matches_, job_.services, job_.shrinks);
  }

  void explain() {
    Reasons reasons(trace_);
    result_.answers = answer_questions(trace_, matches_, reasons);
    check_discarded(trace_, matches_, reasons, result_.findings);
    check_open_reflection(trace_, job_.renames, result_.findings);
    if (job_.rules.print_seeds) result_.seeds = print_seeds(trace_, matches_);
    if (job_.rules.print_usage) result_.usage = print_usage(trace_);
    if (job_.reports_on_rules) find_effects_of_rules(reasons);
  }

  /// Under the names before renaming.
  void find_effects_of_rules(Reasons& reasons) {
    std::vector<RuleEffect>& effects = result_.outcome.rules;
    effects.resize(job_.rules.rules.size());
    for (const Match& match : matches_) effects[match.rule].has_matched = true;
    const auto charge = [&](auto id) {
      if (!trace_.is_live(id)) return;
      const bool runs = trace_.facts.holds(Fact::Kind::kCode, id);
      const Fact fact = Fact::of(runs ? Fact::Kind::kCode : Fact::Kind::kLive, id);
      for (const uint32_t rule : reasons.needed_rules(fact))
        effects[rule].kept_alone.push_back(fact.item);
    };
    for (const ProgramClass* own : program_.classes()) {
      charge(own->type());
      for (const classfile::Field& field : own->cls->fields) charge(field.id);
      for (const classfile::Method& method : own->cls->methods) charge(method.id);
    }
  }

  void choose_names() {
    if (job_.mapping != nullptr) apply_mapping(trace_, *job_.mapping, names_);
    if (job_.renames) name_classes(trace_, names_);
    if (job_.renames || job_.mapping != nullptr) name_members(trace_, job_.renames, names_);
  }

  ClassOrigin origin_before_renaming(const ProgramClass& own) const {
    const classfile::Class& cls = *own.cls;
    ClassOrigin origin{{}, cls.type, cls.source_file, own.is_synthesized};
    for (const classfile::Field& field : cls.fields) origin.fields.push_back({{}, field.id});
    for (const classfile::Method& method : cls.methods) {
      origin.methods.push_back({{}, method.id, program_.original_of(method, own)});
    }
    return origin;
  }

  void rename() {
    const std::vector<ProgramClass*>& classes = program_.classes();
    Renamer renamer(trace_, names_);
    std::vector<ClassOrigin>& origins = result_.outcome.classes;
    origins.resize(classes.size());
    std::vector<std::string> warnings(classes.size());
    // The first loop reads other classes, and the second changes what it reads of them.
    job_.host.for_each("Rebind references", classes.size(), [&](size_t i, unsigned, Arena& arena) {
      rebind_references(trace_, *classes[i]->cls);
      warnings[i] = renamer.rename_in_text(*classes[i]->cls, arena);
      origins[i] = origin_before_renaming(*classes[i]);
    });
    job_.host.for_each("Rewrite symbols", classes.size(), [&](size_t i, unsigned, Arena& arena) {
      classfile::Class& cls = *classes[i]->cls;
      program::rewrite_symbols(cls, renamer, job_.symbols, arena);
      origins[i].type = cls.type;
      for (size_t j = 0; j < cls.fields.size(); ++j) origins[i].fields[j].id = cls.fields[j].id;
      for (size_t j = 0; j < cls.methods.size(); ++j) origins[i].methods[j].id = cls.methods[j].id;
    });
    for (size_t i = 0; i < classes.size(); ++i) {
      result_.classes.push_back(classes[i]->cls);
      if (!warnings[i].empty()) result_.findings.push_back({Finding::Kind::kOther, warnings[i]});
    }
    for (RuleEffect& effect : result_.outcome.rules) {
      for (Item& item : effect.kept_alone) item = renamer.renamed(item);
    }
    add_stubs();
  }

  /// They stand in for classes of the library, and so stay as they are.
  void add_stubs() {
    std::vector<classfile::Class*> stubs = program_.stubs();
    const auto name_of = [&](const classfile::Class* stub) { return job_.symbols[stub->type]; };
    std::ranges::stable_sort(stubs, {}, name_of);
    stubs.erase(std::ranges::unique(stubs, {}, name_of).begin(), stubs.end());
    for (classfile::Class* stub : stubs) {
      if (!trace_.is_live(stub->type)) continue;
      ClassOrigin origin = origin_before_renaming({stub, stub->type, true});
      origin.type = stub->type;
      for (MethodOrigin& method : origin.methods) method.id = method.desugared;
      result_.classes.push_back(stub);
      result_.outcome.classes.push_back(std::move(origin));
    }
  }

  const Job job_;
  Program program_;
  Trace trace_;
  std::vector<Match> matches_;
  Names names_;
  Shrunk result_;
};

}  // namespace

Shrunk shrink(const Job& job) {
  const auto shrinker = std::make_shared<Shrinker>(job);
  Shrunk result = shrinker->run();
  result.memory = shrinker;
  return result;
}

}  // namespace dexlab::shrink
