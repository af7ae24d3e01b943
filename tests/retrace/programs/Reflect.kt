// Prints what kotlin-reflect says about classes that are partly removed or renamed. No line may
// depend on a name that the rules let change, or on a member that they let go.
package app

import kotlin.reflect.KClass
import kotlin.reflect.KMutableProperty1
import kotlin.reflect.KProperty1
import kotlin.reflect.full.companionObjectInstance
import kotlin.reflect.full.declaredMemberFunctions
import kotlin.reflect.full.declaredMemberProperties
import kotlin.reflect.full.primaryConstructor
import kotlin.reflect.jvm.isAccessible
import kotlin.reflect.jvm.javaField
import kotlin.reflect.jvm.kotlinFunction

class Money(val cents: Int) {
    override fun toString() = "$cents cents"
}

class Unused

annotation class Label(val text: String)

@JvmInline
value class Meters(val length: Int)

// Its members keep their names, though their types do not.
data class Order(val price: Money, val note: String = "none", val far: Meters = Meters(3)) {
    @Label("counted")
    var count: Int = 1
    val onDone: suspend (Money) -> Unit = {}
    val spare: List<Unused> = emptyList()
    val total: Money by lazy { Money(price.cents * count) }

    fun plus(other: Money, times: Int = 2) = Money(price.cents + other.cents * times)

    fun close() {}

    companion object {
        val zero = Money(0)
    }
}

// Its members are renamed, and those that nothing uses are removed.
class Account(var balance: Money) {
    constructor(unused: Unused) : this(Money(unused.hashCode()))

    val secretProperty: Unused get() = Unused()

    fun deposit(amount: Money) = Money(balance.cents + amount.cents)

    fun secretFunction(unused: Unused) = unused

    class SecretNested
}

sealed interface Shape {
    object Dot : Shape

    class Line : Shape

    class SecretShape : Shape
}

fun twice(money: Money) = Money(2 * money.cents)

@Suppress("UNCHECKED_CAST")
fun kept() {
    val constructor = Order::class.primaryConstructor!!
    println(constructor.parameters.map { "${it.name} ${it.isOptional}" })
    println(constructor.parameters[0].type.classifier == Money::class)
    val order = constructor.callBy(mapOf(constructor.parameters[0] to Money(5)))
    val properties = Order::class.declaredMemberProperties.associateBy { it.name }
    println(properties.keys.sorted())
    (properties["count"] as KMutableProperty1<Order, Int>).set(order, 3)
    println(listOf("price", "note", "far", "total").map { properties[it]!!.get(order) })
    println(properties["count"]!!.annotations.map { (it as Label).text })
    println(properties["onDone"]!!.returnType.toString().startsWith("suspend ("))
    println(properties["price"]!!.javaField!!.type == Money::class.java)
    val functions = Order::class.declaredMemberFunctions.associateBy { it.name }
    println(functions.keys.sorted())
    val plus = functions["plus"]!!
    println(plus.callBy(mapOf(plus.parameters[0] to order, plus.parameters[1] to Money(1))))
    println(functions["close"]!!.call(order))
    val companion = Order::class.companionObjectInstance!!
    val zero = companion::class.declaredMemberProperties.single() as KProperty1<Any, *>
    println(zero.get(companion))
}

fun renamed() {
    val account = Account(Money(7))
    println(account.deposit(Money(1)))
    val type: KClass<Account> = Account::class
    val deposit = type.declaredMemberFunctions.single { it.returnType.classifier == Money::class }
    println(deposit.call(account, Money(2)))
    val balance = type.declaredMemberProperties.single { it.returnType.classifier == Money::class }
    balance.isAccessible = true
    println(balance.get(account))
    println(type.primaryConstructor!!.call(Money(4)).balance)

    val shapes = listOf(Shape.Dot, Shape.Line())
    println(shapes.all { it::class in Shape::class.sealedSubclasses })
    println(Shape.Dot::class.objectInstance === shapes[0])

    val file = Class.forName("app.ReflectKt")
    println(file.getMethod("twice", Money::class.java).kotlinFunction!!.call(Money(8)))
}

fun main() {
    kept()
    renamed()
}
