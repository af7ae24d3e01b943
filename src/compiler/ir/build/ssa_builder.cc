#include "compiler/ir/build/ssa_builder.h"

#include "support/error.h"

namespace dexlab::ir {

SsaBuilder::SsaBuilder(Function& function, const SourceGraph& graph)
    : function_(function),
      graph_(graph),
      progress_(function.arena.array<Progress>(graph.blocks.size())),
      source_(&graph.blocks[0]),
      locals_(graph.body.max_locals, function.arena) {
  if (function.ins > graph.body.max_locals) fail("the parameters do not fit in the frame");
  function.store_counts = graph.store_counts;
  if (function.options.debug) find_variables();
  stack_.reserve(function.arena, 8);

  block_ = function.add_block();
  function.blocks[block_].code.reserve(function.arena, function.ins + (source_->end / 2) + 2);
  add_parameters();
  if (source_->is_loop_header) {
    jump(0);
  } else {
    progress_[0].blocks.push_back(function.arena, block_);
  }
}

void SsaBuilder::find_variables() {
  const classfile::Body& body = graph_.body;
  if (body.locals.empty() && !function_.options.keeps_references) return;
  const auto* first_code = std::ranges::find_if(
      body.code, [](const auto& item) { return item.op < classfile::Op::kLabel; });
  is_named_ = function_.arena.array<bool>(4 * size_t{body.max_locals});
  ArenaVector<Scope> scopes;
  scopes.reserve(function_.arena, body.locals.size());
  for (const classfile::LocalVariable& local : body.locals) {
    const uint32_t start = graph_.label_positions[local.start];
    const uint32_t end = graph_.label_positions[local.end];
    if (start >= end || local.slot >= body.max_locals) continue;
    const uint32_t variable =
        variable_number(local.slot, kind_of(function_.symbols[local.type][0]));
    const bool is_parameter = local.slot < function_.ins && start <= first_code - body.code.begin();
    is_named_[variable] = true;
    scopes.push_back(function_.arena, {start + 1, end + 1, variable, local.name, local.type,
                                       local.signature, is_parameter ? local.slot : kNone});
  }
  // Class files need not say where a scope ends, so an object stays until its slot is reused.
  for (uint32_t slot = 0; function_.options.keeps_references && slot < body.max_locals; ++slot) {
    const uint32_t variable = variable_number(slot, Kind::kReference);
    is_named_[variable] = true;
    scopes.push_back(function_.arena, {1, body.code.size() + 1, variable});
  }
  function_.scopes = scopes.span();
}

uint32_t SsaBuilder::variable_of(uint32_t slot, Kind kind) const {
  const uint32_t number = variable_number(slot, kind);
  return !is_named_.empty() && is_named_[number] ? number : 0;
}

void SsaBuilder::add_parameters() {
  const dex::Symbols& symbols = function_.symbols;
  const bool has_receiver = function_.has_receiver;
  // Kotlin's tail calls assign to `this`. The variable is then a copy, so that the receiver stays.
  const bool copies_receiver =
      has_receiver && variable_of(0, Kind::kReference) != 0 && graph_.store_counts[0] != 0;
  uint32_t slot = 0;
  const auto add = [&](dex::TypeId type) {
    const Kind kind = kind_of(symbols[type][0]);
    if (kind == Kind::kVoid) fail("a parameter has the type void");
    locals_.set(slot,
                append({.op = Op::kParameter,
                        .kind = kind,
                        .variable = slot == 0 && copies_receiver ? 0 : variable_of(slot, kind),
                        .literal = slot,
                        .type = type}));
    slot += width(kind);
  };
  if (has_receiver) add(function_.holder());
  std::ranges::for_each(symbols.parameters(symbols[function_.method].proto), add);
  last_value_ = kNone;
  if (copies_receiver) store(0, locals_[0]);
}

void SsaBuilder::begin_block(uint32_t source_index) {
  source_ = &graph_.blocks[source_index];
  source_index_ = source_index;
  catches_ = {};
  last_value_ = kNone;
  set_position(source_->first);
  Progress& progress = progress_[source_index];
  if (source_index == 0 && !source_->is_loop_header) return;

  block_ = progress.blocks[0];
  function_.blocks[block_].code.reserve(function_.arena, ((source_->end - source_->first) / 2) + 2);
  merge_locals(progress);
  stack_.clear();
  while (stack_.size() < progress.stack_size)
    stack_.push_back(function_.arena, merge(progress, {false, stack_.size()}));
  if (source_->is_handler)
    push(append({.op = Op::kCaught, .kind = Kind::kReference, .type = source_->caught_type}));
}

void SsaBuilder::merge_locals(Progress& progress) {
  const Locals::Snapshot first = progress.edges[0].locals;
  locals_.restore(first);
  if (progress.edges.size() == 1 && !source_->is_loop_header) return;
  const BitRow live = graph_.live_in[source_index_];
  for (size_t chunk = 0; chunk < live.size(); ++chunk) {
    // A method without locals has an empty word here, and no chunk.
    if (live[chunk] == 0) continue;
    uint64_t doubtful = source_->is_loop_header ? live[chunk] : 0;
    for (const Edge& edge : progress.edges.span().subspan(1)) {
      if (edge.locals.chunks[chunk] == first.chunks[chunk]) continue;
      for_each_bit(live[chunk] & ~doubtful, chunk, [&](uint32_t slot) {
        doubtful |= uint64_t{edge.locals[slot] != first[slot]} << (slot % Locals::kChunk);
      });
    }
    for_each_bit(doubtful, chunk, [&](uint32_t slot) {
      if (const ValueId merged = merge(progress, {true, slot}); merged != first[slot])
        locals_.set(slot, merged);
    });
  }
}

ValueId SsaBuilder::merge(Progress& progress, Place place) {
  const ValueId first = progress.edges[0][place];
  const bool all_same =
      std::ranges::all_of(progress.edges, [&](const Edge& edge) { return edge[place] == first; });
  // A local that is written once has that one value wherever it is live.
  const uint32_t slot = place.is_local ? place.index : kNone;
  const bool is_fixed =
      slot != kNone && graph_.store_counts[slot] <= (slot < function_.ins ? 0 : 1);
  if (first >= kUpperHalf || (all_same && (!source_->is_loop_header || is_fixed))) return first;

  const Kind kind = function_[first].kind;
  const ValueId phi = function_.add({.op = Op::kPhi,
                                     .kind = kind,
                                     .origin = origin_,
                                     .block = block_,
                                     .variable = slot == kNone ? 0 : variable_of(slot, kind)});
  function_.blocks[block_].phis.push_back(function_.arena, phi);
  progress.phis.push_back(function_.arena, {phi, place});
  return phi;
}

BlockId SsaBuilder::add_edge(uint32_t target, std::span<const ValueId> stack) {
  Progress& progress = progress_[target];
  if (progress.edges.empty()) {
    progress.blocks = ArenaVector(function_.arena.list({function_.add_block()}));
    progress.edges.reserve(function_.arena, 2);
    progress.stack_size = stack.size();
  } else if (progress.edges.back().from == block_) {
    return progress.blocks[0];
  }
  if (stack.size() != progress.stack_size) fail("the stack has different depths where paths meet");

  progress.edges.push_back(function_.arena,
                           {block_, locals_.snapshot(), function_.arena.copy(stack).data()});
  return progress.blocks[0];
}

BlockId SsaBuilder::add_inner_block() {
  const BlockId block = function_.add_block();
  function_.blocks[block].predecessors = ArenaVector(function_.arena.list({block_}));
  progress_[source_index_].blocks.push_back(function_.arena, block);
  return block;
}

void SsaBuilder::add_handler_edges() {
  const std::span<Catch> catches =
      catches_.empty() ? function_.arena.copy(source_->catches) : std::span<Catch>();
  for (size_t i = 0; i < source_->catches.size(); ++i) {
    const BlockId handler = add_edge(source_->catches[i].block, {});
    if (!catches.empty()) catches[i].block = handler;
  }
  if (!catches.empty()) catches_ = catches;
  function_.blocks[block_].catches = catches_;
  const ValueId thrower = last_value_;
  if (function_[thrower].op == Op::kExit) return;
  jump(kNone);
  last_value_ = thrower;
}

void SsaBuilder::branch(Instruction terminator, std::initializer_list<ValueId> operands,
                        std::span<const uint32_t> targets) {
  const auto is_loop_header = [&](uint32_t target) {
    return target != kNone && graph_.blocks[target].is_loop_header;
  };
  if (!is_named_.empty() && std::ranges::any_of(targets, is_loop_header)) {
    // The loop may write a variable whose old value is on the stack.
    for (const ValueId value : stack_) {
      if (may_change(value)) copy_on_stack(value);
    }
  }
  emit(terminator, operands);
  const std::span<BlockId> successors = function_.arena.allocate<BlockId>(targets.size());
  BlockId next = block_;
  for (size_t i = 0; i < targets.size(); ++i) {
    successors[i] =
        targets[i] == kNone ? next = add_inner_block() : add_edge(targets[i], stack_.span());
  }
  function_.blocks[block_].successors = successors;
  block_ = next;
}

void SsaBuilder::finish() {
  function_.order.reserve(function_.arena, function_.blocks.size());
  if (graph_.blocks[0].is_loop_header) function_.order.push_back(function_.arena, 0);
  for (uint32_t index = 0; index != kNone; index = graph_.blocks[index].next_in_code) {
    const Progress& progress = progress_[index];
    for (const BlockId block : progress.blocks) function_.order.push_back(function_.arena, block);
    if (progress.edges.empty()) continue;

    const std::span<BlockId> predecessors =
        function_.arena.allocate<BlockId>(progress.edges.size());
    std::ranges::transform(progress.edges, predecessors.begin(), &Edge::from);
    function_.blocks[progress.blocks[0]].predecessors = ArenaVector(predecessors);
    for (const auto [id, place] : progress.phis) {
      Instruction& phi = function_[id];
      phi.operands = function_.arena.allocate<ValueId>(predecessors.size());
      for (size_t i = 0; i < predecessors.size(); ++i) {
        const ValueId value = phi.operands[i] = progress.edges[i][place];
        if (value >= kUpperHalf || function_[value].kind != phi.kind)
          fail("a value has different types where paths meet");
      }
    }
  }
}

ValueId SsaBuilder::cast(ValueId value, dex::TypeId type) {
  function_.contents |= kCasts;
  // check-cast changes what the verifier knows of a register, so it gets one of its own. The
  // allocator drops the copy unless the original lives on.
  const ValueId copy = emit({.op = Op::kMove, .kind = Kind::kReference, .type = type}, {value});
  emit({.opcode = dex::Opcode::kCheckCast, .symbol = {raw(type)}}, {copy});
  last_value_ = source_->catches.empty() ? copy : kNone;
  return copy;
}

void SsaBuilder::fail_stack() {
  fail("an instruction finds too few operands on the stack, or of the wrong type");
}

void SsaBuilder::drop(uint32_t slots) {
  if (stack_.size() < slots) fail_stack();
  stack_.truncate(stack_.size() - slots);
}

void SsaBuilder::duplicate(uint32_t slots, uint32_t beneath) {
  if (stack_.size() < slots + beneath) fail_stack();
  if (stack_.size() > 0xffff) fail("the stack is deeper than 65,535 slots");
  for (uint32_t i = 0; i < slots; ++i)
    stack_.push_back(function_.arena, ValueId{stack_.end()[-ptrdiff_t{slots}]});
  ValueId* copy = stack_.end() - slots;
  if (beneath != 0) std::rotate(copy - slots - beneath, copy, stack_.end());
}

ValueId SsaBuilder::load(uint32_t slot, Kind kind) const {
  const ValueId value = locals_[slot];
  if (value == kNone || function_[value].kind != kind)
    fail("local {} is read while it is unset, or of another type", slot);
  return value;
}

bool SsaBuilder::may_change(ValueId value) const {
  return value < kUpperHalf && function_.may_change(value);
}

/// Every use on the stack takes the copy: ART wants a monitor entered and left through one
/// register.
ValueId SsaBuilder::copy_on_stack(ValueId value) {
  const ValueId copy = emit({.op = Op::kMove, .kind = function_[value].kind}, {value});
  std::ranges::replace(stack_, value, copy);
  return copy;
}

void SsaBuilder::release_variable(uint32_t slot, Kind kind) {
  const uint32_t variable = variable_of(slot, kind);
  if (variable == 0) return;
  for (const ValueId old : stack_) {
    if (old < kUpperHalf && function_[old].variable == variable) copy_on_stack(old);
  }
}

void SsaBuilder::store(uint32_t slot, ValueId value) {
  if (const uint32_t variable = variable_of(slot, function_[value].kind)) {
    release_variable(slot, function_[value].kind);
    if (value != last_value_ || function_[value].variable != 0) {
      value = copy_on_stack(value);
    }
    function_[value].variable = variable;
  } else if (may_change(value)) {
    value = copy_on_stack(value);
  }
  locals_.set(slot, value);
  last_value_ = kNone;
}

}  // namespace dexlab::ir
