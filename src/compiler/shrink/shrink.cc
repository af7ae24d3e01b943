#include "compiler/shrink/shrink.h"

#include "compiler/shrink/optimize/optimizer.h"
#include "compiler/shrink/prune.h"
#include "compiler/shrink/rename/renamer.h"
#include "compiler/shrink/report/findings.h"
#include "compiler/shrink/report/positions.h"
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

class Shrinker final : public OutputCode {
 public:
  explicit Shrinker(const Job& job)
      : job_(job),
        program_(job.symbols, job.inputs, job.types, job.host, job.min_api, job.threads) {}

  Shrunk run() {
    Optimizer optimizer(job_);
    job_.timing.time("Trace", [&] { trace_from_rules(); });
    if (job_.rules.print_seeds) result_.seeds = print_seeds(*trace_, matches_);
    check_open_reflection(*trace_, job_.renames, job_.optimisation == Optimisation::kFull,
                          result_.findings);
    job_.timing.time("Prune", [&] { prune(*trace_); });
    find_missing_classes(*trace_, result_.findings);
    if (program_.classes().empty() && !job_.types.empty()) {
      result_.findings.push_back(
          {Finding::Kind::kOther,
           "no rule keeps any class of the program, so the output has no code"});
    }
    const std::shared_ptr<const Trace> first = trace_;
    while (optimizer.take_step(*trace_, matches_)) {
      job_.timing.time("Trace again", [&] { trace_again(optimizer.is_done()); });
      job_.timing.time("Prune", [&] { prune(*trace_); });
    }
    job_.timing.time("Explain", [&] { explain(*first); });
    job_.timing.time("Choose names", [&] { choose_names(); });
    job_.timing.time("Rename", [&] { rename(); });
    result_.outside_classes = trace_->outside_classes;
    result_.outcome.source_files = program_.source_files();
    return std::move(result_);
  }

  bool load(const classfile::Method& method, MethodOrigin& origin, ir::Function& function,
            uint64_t& next_call_site, Arena& arena) override {
    const Code* code = program_.code_of(origin.desugared);
    if (code == nullptr) return false;
    code->load(method, function);
    renamer_->rename_in_code(function, next_call_site, arena);
    if (job_.maps_inlined_code) origin.positions = number_positions(function);
    return true;
  }

 private:
  void trace_from_rules() {
    const program::Hierarchy inputs(job_.symbols, job_.inputs);
    RuleMatcher matcher(job_.rules, job_.types, inputs, job_.symbols, {job_.threads, job_.timing},
                        job_.class_path_types);
    matches_ = job_.timing.time("Match rules", [&] { return matcher.match_unconditional(); });
    const bool is_last = job_.optimisation == Optimisation::kNone;
    trace_ = std::make_shared<Trace>(program_, job_.rules,
                                     asks_why(job_.rules) || (is_last && job_.reports_on_rules));
    trace_program(*trace_, &matcher, matches_, job_.services, job_.shrinks);
  }

  /// Pins stay, because optimising can hide the strings that were their cause.
  void trace_again(bool is_last) {
    auto next = std::make_shared<Trace>(program_, job_.rules, is_last && job_.reports_on_rules);
    next->pins = std::move(trace_->pins);
    next->skips_constructors = trace_->skips_constructors;
    trace_ = std::move(next);
    trace_program(*trace_, nullptr, matches_, job_.services, job_.shrinks);
  }

  void explain(const Trace& first) {
    if (asks_why(job_.rules)) {
      Reasons reasons(first);
      result_.answers = answer_questions(*trace_, matches_, reasons);
      result_.answers += check_discarded(*trace_, matches_, reasons, result_.findings);
    }
    if (job_.rules.print_usage) result_.usage = print_usage(*trace_);
    if (job_.reports_on_rules) find_effects_of_rules();
  }

  /// Under the names before renaming.
  void find_effects_of_rules() {
    Reasons reasons(*trace_);
    std::vector<RuleEffect>& effects = result_.outcome.rules;
    effects.resize(job_.rules.rules.size());
    for (const Match& match : matches_) effects[match.rule].has_matched = true;
    const auto charge = [&](auto id) {
      const bool runs = trace_->facts.holds(Fact::Kind::kCode, id);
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
    if (job_.mapping != nullptr) apply_mapping(*trace_, *job_.mapping, names_);
    if (job_.renames) name_classes(*trace_, names_);
    if (job_.renames || job_.mapping != nullptr) name_members(*trace_, job_.renames, names_);
  }

  ClassOrigin origin_before_renaming(const ProgramClass& own) const {
    const classfile::Class& cls = *own.cls;
    ClassOrigin origin{cls.type, cls.type, cls.source_file, own.is_synthesized};
    for (const classfile::Field& field : cls.fields)
      origin.fields.push_back({field.id, program_.original_of(field.id)});
    for (const classfile::Method& method : cls.methods) {
      origin.methods.push_back({method.id, method.id, program_.original_of(method, own),
                                trace_->is_pinned(method.id, kPinShape)});
    }
    return origin;
  }

  void rename() {
    const std::vector<ProgramClass*>& classes = program_.classes();
    renamer_.emplace(*trace_, names_);
    std::vector<ClassOrigin>& origins = result_.outcome.classes;
    origins.resize(classes.size());
    std::vector<std::string> warnings(classes.size());
    job_.host.for_each("Rewrite symbols", classes.size(), [&](size_t i, unsigned, Arena& arena) {
      classfile::Class& cls = *classes[i]->cls;
      warnings[i] = renamer_->rename_in_text(cls, arena);
      origins[i] = origin_before_renaming(*classes[i]);
      program::rewrite_symbols(cls, *renamer_, job_.symbols, arena);
      origins[i].type = cls.type;
      for (size_t j = 0; j < cls.fields.size(); ++j) origins[i].fields[j].id = cls.fields[j].id;
      for (size_t j = 0; j < cls.methods.size(); ++j) origins[i].methods[j].id = cls.methods[j].id;
    });
    for (size_t i = 0; i < classes.size(); ++i) {
      result_.classes.push_back(classes[i]->cls);
      if (!warnings[i].empty()) result_.findings.push_back({Finding::Kind::kOther, warnings[i]});
    }
    for (RuleEffect& effect : result_.outcome.rules) {
      for (Item& item : effect.kept_alone) item = renamer_->renamed(item);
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
      if (!trace_->is_live(stub->type)) continue;
      result_.classes.push_back(stub);
      result_.outcome.classes.push_back(origin_before_renaming({stub, stub->type, true}));
    }
  }

  const Job job_;
  Program program_;
  std::shared_ptr<Trace> trace_;
  std::vector<Match> matches_;
  Names names_;
  std::optional<Renamer> renamer_;
  Shrunk result_;
};

}  // namespace

Shrunk shrink(const Job& job) {
  auto shrinker = std::make_unique<Shrinker>(job);
  Shrunk result = shrinker->run();
  result.code = std::move(shrinker);
  return result;
}

}  // namespace dexlab::shrink
