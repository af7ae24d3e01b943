// A large real program: the Rhino interpreter, running scripts.
// library: js
package rhino;

import org.mozilla.javascript.*;

class Main {
  static final String[] SCRIPTS = {
    """
    var sieve = [], primes = [];
    for (var n = 2; n < 300; n++) if (!sieve[n]) { primes.push(n); for (var m = n * n; m < 300; m += n) sieve[m] = true; }
    primes.filter(p => p % 10 == 7).map(p => p * p).reduce((a, b) => a + '+' + b)
    """,
    """
    [0.1 + 0.2, 1 / 3, 1e21, 5e-324, -7 % 3, -1 >>> 0, 1 << 31, 2 ** 53, (255.5).toString(16),
     (1234.5678).toFixed(2), (0.00001234).toExponential(1), (123456).toPrecision(3), parseInt('zz', 36),
     parseFloat('3.14abc'), Math.round(-2.5), Math.imul(0x7fffffff, 3), 123456789012345678901234567890n * 7n].join(' ')
    """,
    """
    var text = 'The quick brown fox, 2024-02-29 and 1999-12-31';
    [text.replace(/(\\d{4})-(\\d\\d)-(\\d\\d)/g, '$3.$2.$1'), text.match(/\\b[a-z]{5}\\b(?= )/gi), text.split(/[ ,]+/).sort().reverse(),
     /^(a|ab)*?c$/.test('ababc'), encodeURIComponent('a b/\\u20ac'), `${text.length}`.padStart(5, '0')].join('|')
    """,
    """
    JSON.stringify(JSON.parse('{"a":[1,2.5e3,{"b":null}],"c":"\\\\u0041"}', (k, v) => typeof v == 'number' ? v * 2 : v), null, 1)
    """,
    """
    function* walk(n) { try { for (let i = 0; i < n; i++) yield i * i; } finally { log.push('closed'); } }
    var log = [];
    for (let value of walk(4)) log.push(value);
    var [first, , third] = log, {length} = log;
    try { null.x; } catch (e) { log.push(e.name + ': ' + e.message); } finally { log.push(first, third, length); }
    outer: for (var i = 0; i < 3; i++) switch (i) { case 0: continue outer; case 1: log.push('one'); default: break outer; }
    log.join()
    """,
    """
    function Animal(name) { this.name = name; }
    Object.defineProperty(Animal.prototype, 'loud', {get: function () { return this.name.toUpperCase(); }});
    var map = new Map([[1, 'a'], [NaN, 'b']]), view = new DataView(new ArrayBuffer(8));
    view.setFloat64(0, Math.PI);
    [new Animal('cat').loud, map.get(NaN), new Set('hello').size, new Uint8Array(view.buffer)[7], view.getInt32(0),
     new Date(Date.UTC(2000, 1, 29, 12)).toISOString(), eval('(function (a) { return a + 1 })').toString()].join(' ')
    """,
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(15)",
    "var broken = ;"
  };

  public static void main(String[] args) {
    try (Context context = Context.enter()) {
      context.setOptimizationLevel(-1); // Above this, Rhino generates class files.
      context.setLanguageVersion(Context.VERSION_ES6);
      context.setClassShutter(name -> false); // Access to Java needs classes that Android lacks.
      Scriptable scope = context.initSafeStandardObjects();
      for (String script : SCRIPTS) {
        try {
          System.out.println(Context.toString(context.evaluateString(scope, script, "script", 1, null)));
        } catch (EvaluatorException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
