// Suspending functions: state machines that jump into loops and try blocks.
@file:JvmName("Main")

package kotlin_coroutines

import kotlin.coroutines.*

var parked: Continuation<Int>? = null

suspend fun pause(): Int = suspendCoroutine { parked = it }

class Sum(val a: Long, val b: Int)

suspend fun work(rounds: Int): String {
  var total = 0L
  var real = 0.5
  var flag = false
  val bytes = ByteArray(1)
  for (round in 0 until rounds) {
    try {
      total += Sum(total, 12 / pause()).b + pause()
      flag = !flag
    } catch (e: ArithmeticException) {
      real *= pause()
      continue
    } finally {
      bytes[0] = (bytes[0] + pause()).toByte()
    }
  }
  return "$total $real $flag ${bytes[0]}"
}

fun main() {
  suspend { work(4) }.startCoroutine(Continuation(EmptyCoroutineContext) { println(it.getOrThrow()) })
  var next = 0
  while (true) {
    val continuation = parked ?: break
    parked = null
    continuation.resume(next++ % 6)
  }
  val numbers = sequence {
    var pair = 0L to 1L
    while (true) {
      yield(pair.first)
      pair = pair.second to pair.first + pair.second
    }
  }
  println(numbers.filter { it % 2 == 0L }.take(6).joinToString())
}
