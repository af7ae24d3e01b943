// Records and their generated methods.
// dex: Superclass +: 'Lcom/android/tools/r8/RecordTag;'
// no dex: Ljava/lang/Record;
package records;

import java.util.*;

class Main {
  record Empty() {}
  record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}
  record Holder(int[] array) {}
  record Pair<A, B>(A first, B second) implements Comparable<Pair<A, B>> {
    Pair { Objects.requireNonNull(first); }

    @Override public int compareTo(Pair<A, B> other) { return 0; }
  }
  record Custom(int value) {
    @Override public int value() { return -1; }

    @Override public int hashCode() { return 42; }
  }

  static Record asRecord(Record[] records) { return records[0]; }

  public static void main(String[] args) {
    record Local(long only) {}
    All all = new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, 0.5f, 0.25, null);
    All same = new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, 0.5f, 0.25, null);
    All other = new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 41, 0.5f, 0.25, null);
    System.out.println(all + " " + new Empty() + new Local(1) + new Pair<>(new Custom(3), null));
    System.out.println(all.equals(same) + " " + all.equals(other) + all.equals(null) + all.equals(""));
    // The hash's formula is unspecified.
    System.out.println((all.hashCode() == same.hashCode()) + " " + (all.hashCode() == other.hashCode()));
    System.out.println(new Empty().equals(new Empty()) + " " + new Custom(1).hashCode());
    System.out.println(new Holder(new int[0]).equals(new Holder(new int[0])));
    System.out.println(new Pair<>(new String("a"), 1000).equals(new Pair<>("a", 1000)));
    Object object = all;
    System.out.println((object instanceof Record) + " " + (args instanceof Object[]) + ((Object) "" instanceof Record));
    System.out.println(asRecord(new Record[] {new Local(2)}).toString() + new HashSet<>(List.of(all, same)).size());
  }
}
