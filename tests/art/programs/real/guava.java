// Guava at work. It uses java.util.function, which devices have from API 24.
// library: guava
// min-api: 24
package guava;

import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.graph.*;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.math.*;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.*;
import com.google.common.reflect.TypeToken;
import com.google.common.util.concurrent.*;
import java.math.*;
import java.util.List;
import java.util.Map;

class Main {
  static void show(Object... values) { System.out.println(Joiner.on(' ').join(values)); }

  public static void main(String[] args) throws Exception {
    String text = Strings.repeat("the quick brown fox jumps over the lazy dog, ", 3);
    List<String> words = Splitter.on(CharMatcher.anyOf(" ,")).omitEmptyStrings().splitToList(text);
    show(TreeMultiset.create(words), Multimaps.index(ImmutableSortedSet.copyOf(words), String::length));
    show(words.stream().collect(ImmutableSet.toImmutableSet()), Ordering.natural().greatestOf(words, 4));
    show(Sets.powerSet(ImmutableSet.of(1, 2, 3)).size(), Collections2.permutations(Ints.asList(1, 2, 3)).size());
    RangeSet<Integer> ranges = TreeRangeSet.create();
    ranges.add(Range.closed(1, 10));
    ranges.remove(Range.open(3, 5));
    show(ranges, ranges.complement(), ImmutableTable.of(1, 2, 3), ImmutableBiMap.of("a", 1).inverse());
    byte[] bytes = text.getBytes(Charsets.UTF_8);
    show(Hashing.murmur3_128().hashBytes(bytes), Hashing.sipHash24().hashBytes(bytes),
        Hashing.crc32c().hashBytes(bytes), Hashing.farmHashFingerprint64().hashBytes(bytes));
    show(BaseEncoding.base32().encode(bytes, 0, 11), InetAddresses.isInetAddress("1:2::g"));
    show(LongMath.isPrime(1000000007L * 3 + 2), LongMath.binomial(60, 30), UnsignedLongs.toString(-1, 7),
        BigIntegerMath.sqrt(BigIntegerMath.factorial(40), RoundingMode.HALF_EVEN), Stats.of(1, 2, 6).mean());
    LoadingCache<String, Integer> cache =
        CacheBuilder.newBuilder().maximumSize(4).concurrencyLevel(1).recordStats().build(CacheLoader.from(String::length));
    for (String word : words) cache.get(word);
    show(cache.stats().hitCount(), cache.stats().evictionCount());
    MutableGraph<Integer> graph = GraphBuilder.directed().incidentEdgeOrder(ElementOrder.stable()).build();
    for (int i = 1; i < 9; i++) graph.putEdge(i / 2, i);
    show(Iterables.toString(Traverser.forGraph(graph).depthFirstPostOrder(0)), Graphs.hasCycle(graph));
    SettableFuture<Integer> future = SettableFuture.create();
    ListenableFuture<Integer> doubled = Futures.transform(future, n -> n * 2, MoreExecutors.directExecutor());
    future.set(21);
    show(doubled.get(), new TypeToken<Map<String, List<Long>>>() {}.resolveType(Map.class.getTypeParameters()[1]));
  }
}
// keep: -keep,allowshrinking,allowobfuscation class * extends com.google.common.reflect.TypeToken
// keep: -keepattributes Signature
