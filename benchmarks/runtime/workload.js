// Work for Rhino: calls, objects, arrays, strings, regular expressions and JSON.

function tree(depth) {
  return depth === 0 ? {} : { left: tree(depth - 1), right: tree(depth - 1) };
}

function count(node) {
  return node.left ? 1 + count(node.left) + count(node.right) : 1;
}

function primes(limit) {
  var composite = [];
  var found = [];
  for (var i = 0; i < limit; i++) composite.push(false);
  for (var n = 2; n < limit; n++) {
    if (composite[n]) continue;
    found.push(n);
    for (var multiple = n * n; multiple < limit; multiple += n) composite[multiple] = true;
  }
  return found;
}

function commonestWords(numbers) {
  var text = numbers.map(function (n) { return n.toString(36); }).join(' ');
  var counts = {};
  text.replace(/([a-z])\w*/g, function (word, first) {
    counts[first] = (counts[first] || 0) + word.length;
    return first;
  });
  return Object.keys(counts).sort(function (a, b) {
    return counts[b] - counts[a] || (a < b ? -1 : 1);
  });
}

for (var round = 0; round < 4; round++) {
  var copy = JSON.parse(JSON.stringify(tree(12)));
  print(count(copy), commonestWords(primes(50000 + round)).join(''));
}
