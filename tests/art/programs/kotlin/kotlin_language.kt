// What kotlinc emits and javac does not: inlined try blocks, default arguments, its own lambdas.
// dex if debug: SourceDebugExtension; value="SMAP\\nkotlin_language\.kt
// dex: VISIBILITY_RUNTIME Lkotlin/Metadata;
@file:JvmName("Main")

package kotlin_language

data class Point(val x: Int, val y: Double = 0.5, val label: String? = null)

@JvmInline value class Metres(val value: Long)

@JvmRecord data class Stored(val id: Int)

sealed interface Tree {
  fun depth(): Int = 0

  data object Leaf : Tree

  class Branch(val left: Tree, val right: Tree) : Tree {
    override fun depth() = super.depth() + 1 + maxOf(left.depth(), right.depth())
  }
}

enum class Level { LOW, HIGH }

fun interface Scale { fun apply(value: Long): Long }

class Counter(list: List<Int>) : List<Int> by list {
  val total by lazy { sum() }
  lateinit var name: String

  companion object { @JvmStatic fun of(vararg values: Int) = Counter(values.toList()) }
}

inline fun <T> guarded(fallback: T, body: () -> T): T =
  try { body() } catch (e: ArithmeticException) { fallback } finally { print("finally ") }

inline fun <reified T> Any?.isA() = this is T

// The tail call assigns to the slot of `this`.
class Link(val next: Link?) {
  tailrec fun length(sum: Int = 1): Int = if (next == null) sum else next.length(sum + 1)
}

tailrec fun gcd(a: Long, b: Long): Long = if (b == 0L) a else gcd(b, a % b)

fun firstEven(values: List<Int>, lock: Any): Int {
  synchronized(lock) { values.forEach { if (it % 2 == 0) return it } }
  return -1
}

fun describe(value: Any?) = when (value) {
  null -> "null"
  Level.HIGH -> "high"
  in 1..9 -> "digit"
  is Tree -> "tree ${value.depth()}"
  else -> "other $value"
}

fun main() {
  val (x, y) = Point(1).copy(label = "p")
  println("$x $y ${Point(2)} ${Point(1) == Point(1)} ${Metres(3)} ${Stored(4)}")
  for (divisor in 0..1) println(Point(guarded(-1) { 6 / divisor }, guarded(0.0) { 1.0 + 2 % divisor }))
  val lock = Any()
  println("${firstEven(listOf(1, 4), lock)} ${Thread.holdsLock(lock)} ${gcd(1L shl 40, 48)}")
  println(Link(Link(Link(null))).length())
  listOf(null, Level.HIGH, 5, Tree.Branch(Tree.Leaf, Tree.Leaf), 'c').map(::describe).forEach(::println)
  var captured = 2L
  val scale = Scale { it * captured++ }
  println("${scale.apply(5)} ${scale.apply(5)} ${Counter.of(1, 2, 3).total} ${"s".isA<String>()}")
  println(runCatching { Counter.of().name }.exceptionOrNull()?.javaClass?.name)
  println("${UInt.MAX_VALUE / 7u} ${ULong.MAX_VALUE % 10u} ${(10 downTo 1 step 4).toList()}")
}
