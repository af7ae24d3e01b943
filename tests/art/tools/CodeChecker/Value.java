package dexlab.tools;

import java.util.HashSet;
import java.util.Set;

/**
 * What a register may hold.
 *
 * @param types for a reference, the declared type of each thing that may arrive
 * @param mayBeZero whether the constant 0, which also serves as null, may arrive
 * @param source the index of the one instruction that made the value, or -1
 */
record Value(Kind kind, Set<String> types, boolean mayBeZero, int source) {
  enum Kind {
    /** Unset, half of a pair, or of different kinds on different ways. */
    UNUSABLE,
    /** The constant 0 on every way. */
    ZERO,
    SINGLE,
    WIDE,
    REFERENCE
  }

  static final Value UNUSABLE = new Value(Kind.UNUSABLE, Set.of(), false, -1);
  static final Value ZERO = new Value(Kind.ZERO, Set.of(), true, -1);

  static Value of(String type) {
    return switch (type.charAt(0)) {
      case 'L', '[' -> new Value(Kind.REFERENCE, Set.of(type), false, -1);
      case 'J', 'D' -> new Value(Kind.WIDE, Set.of(), false, -1);
      default -> new Value(Kind.SINGLE, Set.of(), false, -1);
    };
  }

  Value madeBy(int index) {
    return new Value(kind, types, mayBeZero, index);
  }

  boolean fits(Kind wanted) {
    return kind == wanted || kind == Kind.ZERO && (wanted == Kind.SINGLE || wanted == Kind.REFERENCE);
  }

  Value join(Value other) {
    if (this == other) {
      return this;
    }
    if (!fits(other.kind) && !other.fits(kind)) {
      return UNUSABLE;
    }
    Set<String> all = types;
    if (!all.containsAll(other.types)) {
      all = new HashSet<>(types);
      all.addAll(other.types);
    }
    Kind joined = kind == Kind.ZERO ? other.kind :
        kind;
        return new Value(
            joined, all, mayBeZero || other.mayBeZero, source == other.source ? source : -1);
    }

    /** What aget-object reads from this array. */
    Value element() {
      Set<String> elements = new HashSet<>();
      for (String type : types) {
        elements.add(type.startsWith("[") ? type.substring(1) : Target.OBJECT);
      }
      return new Value(Kind.REFERENCE, elements, mayBeZero, -1);
    }
  }
