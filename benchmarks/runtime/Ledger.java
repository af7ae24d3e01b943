import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Work for ECJ: ordinary Java 7, with generics, nested classes, enums, switches and handlers. */
final class Ledger implements Iterable<Ledger.Entry> {
  enum Kind {
    DEPOSIT(1),
    WITHDRAWAL(-1),
    FEE(-1) {
      @Override
      long apply(long balance, long cents) {
        return balance > 100_000 ? balance : super.apply(balance, cents);
      }
    };

    private final int sign;

    Kind(int sign) {
      this.sign = sign;
    }

    long apply(long balance, long cents) {
      return balance + sign * cents;
    }
  }

  interface Key<T, K extends Comparable<? super K>> {
    K of(T value);
  }

  static final class Entry {
    final String account;
    final Kind kind;
    final long cents;

    Entry(String account, Kind kind, long cents) {
      this.account = account;
      this.kind = kind;
      this.cents = cents;
    }

    @Override
    public String toString() {
      return account + ": " + kind + " of " + cents / 100 + "." + cents % 100;
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  static Kind kindOf(String word) throws IOException {
    switch (word) {
      case "in":
      case "deposit":
        return Kind.DEPOSIT;
      case "out":
        return Kind.WITHDRAWAL;
      case "fee":
        return Kind.FEE;
      default:
        throw new IOException("unknown kind " + word);
    }
  }

  synchronized void read(Reader source) throws IOException {
    try (BufferedReader lines = new BufferedReader(source)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] words = line.trim().split("\\s+");
        try {
          entries.add(new Entry(words[0], kindOf(words[1]), Long.parseLong(words[2])));
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
          throw new IOException("line " + (entries.size() + 1), e);
        }
      }
    }
  }

  static <T, K extends Comparable<? super K>> Map<K, List<T>> group(Iterable<T> all, Key<T, K> key) {
    Map<K, List<T>> groups = new TreeMap<>();
    for (T value : all) {
      List<T> group = groups.get(key.of(value));
      if (group == null) {
        groups.put(key.of(value), group = new ArrayList<>());
      }
      group.add(value);
    }
    return groups;
  }

  String report() {
    Key<Entry, String> byAccount = new Key<Entry, String>() {
      @Override
      public String of(Entry entry) {
        return entry.account;
      }
    };
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, List<Entry>> account : group(this, byAccount).entrySet()) {
      Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
      long balance = 0;
      for (Entry entry : account.getValue()) {
        balance = entry.kind.apply(balance, entry.cents);
        counts.put(entry.kind, counts.containsKey(entry.kind) ? counts.get(entry.kind) + 1 : 1);
      }
      text.append(String.format("%s %d %s%n", account.getKey(), balance, counts));
    }
    return text.toString();
  }

  @Override
  public Iterator<Entry> iterator() {
    List<Entry> sorted = new ArrayList<>(entries);
    Collections.sort(sorted, new Comparator<Entry>() {
      @Override
      public int compare(Entry a, Entry b) {
        return a.kind != b.kind ? a.kind.compareTo(b.kind) : Long.compare(b.cents, a.cents);
      }
    });
    return Collections.unmodifiableList(sorted).iterator();
  }
}
