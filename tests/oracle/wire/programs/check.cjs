// node check.cjs PROBLEM STYLE: a solution of each problem, and some ways to get it wrong.
const { serve, below, coin, priority } = require("./everyflip.cjs");
const [problem, style] = process.argv.slice(2);
const range = (n) => [...Array(n).keys()];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function seeded(seed) {
  const hash = (text) => require("node:crypto").createHash("md5").update(text).digest();
  let count = 0;
  return (n) => hash(`${seed} ${count++}`).readUInt32LE() % n;
}
const once = seeded(1);

function shuffle(items) {
  const partner = {
    right: below,
    biased: () => below(items.length),
    own: (n) => Math.floor(Math.random() * n),
    fixed: seeded(1),
    clock: seeded(Math.floor(Date.now() / 1000)),
    once,
    rejection: (n) => { for (;;) { const j = below(2 ** Math.ceil(Math.log2(n))); if (j < n) return j; } },
    modulo: (n) => priority() % n,
    throws: (n) => { if (coin(1, 4)) throw new Error("unlucky"); return below(n); },
    dies: () => { console.error("last words"); process.exit(3); },
    hangs: () => { console.error("last words"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); },
    chatters: () => { process.stdout.write("i = 0\n"); return 0; },
    floods: () => { for (const x = "1 ".repeat(1e4); ; ) try { require("node:fs").writeSync(1, x); } catch {} },
  }[style];
  items.forEach((_, i) => { const j = partner(i + 1); [items[i], items[j]] = [items[j], items[i]]; });
  return items;
}

function join(a, b) {
  if (!a || !b) return a || b;
  return a.rank <= b.rank ? { ...a, right: join(a.right, b) } : { ...b, left: join(a, b.left) };
}
function split(top, key) {
  if (!top) return [];
  if (key === top.key) return [top.left, top.right];
  const [a, b] = split(key < top.key ? top.left : top.right, key);
  return key < top.key ? [a, { ...top, left: b }] : [{ ...top, right: a }, b];
}
function update(top, key) {
  const [a, b] = split(top, Math.abs(key));
  return join(key < 0 ? a : join(a, { key, rank: style === "biased" ? below(10) : priority() }), b);
}
const written = (top) => (top ? [top.key].concat(written(top.left), written(top.right)) : [0]);

function quicksort(items, pairs) {
  if (items.length < 2) return items;
  const [pivot] = items.splice(style === "biased" ? 0 : below(items.length), 1);
  items.forEach((item) => pairs.push(item, pivot));
  const [less, rest] = [items.filter((x) => x < pivot), items.filter((x) => x >= pivot)];
  return [...quicksort(less, pairs), pivot, ...quicksort(rest, pairs)];
}

function leastCost([n, ...weights]) {
  const [p, q] = [weights.slice(0, n), weights.slice(n)];
  const cost = range(n + 1).map((i) => ({ [i]: q[i] }));
  for (let i = n - 1; i >= 0; i--) for (let j = i + 1; j <= n; j++) {
    const roots = range(style === "biased" ? 1 : j - i).map((r) => cost[i][i + r] + cost[i + r + 1][j]);
    cost[i][j] = Math.min(...roots) + sum(p.slice(i, j)) + sum(q.slice(i, j + 1));
  }
  return [cost[0][n]];
}

function freivalds([n, ...entries]) {
  const times = (m, v) => range(n).map((i) => sum(v.map((x, j) => entries[(m * n + i) * n + j] * x)));
  const r = range(n).map(() => below(2));
  const product = style === "biased" ? times(1, times(0, r)) : times(0, times(1, r));
  return [String(product) === String(times(2, r))];
}

function karger([n, m, ...ends]) {
  let [owner, edges] = [range(n), range(m).map((e) => ends.slice(2 * e, 2 * e + 2))];
  for (let left = n; left > 2; left--) {
    const [u, v] = edges[style === "biased" ? 0 : below(edges.length)].map((x) => owner[x]);
    owner = owner.map((x) => (x === v ? u : x));
    edges = edges.filter(([a, b]) => owner[a] !== owner[b]);
  }
  return [edges.length, ...range(n).filter((x) => owner[x] === owner[0])];
}

function reservoir([k, ...stream]) {
  const kept = stream.slice(0, k);
  for (let i = k; i < stream.length; i++) if (coin(k, i + (style !== "biased"))) kept[below(k)] = stream[i];
  return kept;
}

function geometric([a, b]) {
  let trials = style === "biased" ? 2 : 1;
  while (!coin(a, b)) trials++;
  return [trials];
}

function coupon([n]) {
  let draws = style === "biased" ? 1 : 0;
  for (let seen = 0; seen < n; draws++) seen += coin(n - seen, n);
  return [draws];
}

function grid([d, side, ...coordinates]) {
  const shift = range(d).map(() => below(style === "biased" ? 2 : side));
  return coordinates.map((x, i) => Math.floor((x - shift[i % d]) / side));
}

function cover(billionths) {
  const points = range(billionths.length / 2).map((i) => [billionths[2 * i] / 1e9, billionths[2 * i + 1] / 1e9]);
  const centres = points.flatMap(([a, b]) => points.map(([c, d]) => {
    const square = (a - c) ** 2 + (b - d) ** 2, height = square && Math.sqrt(1 / square - 1 / 4);
    return [(a + c) / 2 + height * (b - d), (b + d) / 2 + height * (c - a)];
  }));
  const holds = ([a, b], [x, y]) => Math.hypot(x - a, y - b) <= (style === "biased" ? 1.2 : 1 + 1e-9);
  const least = (left) => !left.length ? [] : centres.filter((c) => holds(c, left[0]))
    .map((c) => [...c, ...least(left.filter((p) => !holds(c, p)))])
    .reduce((a, b) => (b.length < a.length ? b : a));
  return least(points).map((x) => Math.round(x * 1e9));
}

function hst([n, ...entries]) {
  const worst = range(n).map((i) => entries.slice(i * n, (i + 1) * n));
  for (const k of range(n)) for (const row of worst) for (const j of range(n)) {
    row[j] = Math.min(row[j], Math.max(row[k], worst[k][j]));
  }
  return worst.flat().map((x) => x * (style === "biased" ? 1 : n - 1));
}

serve({
  shuffle, freivalds, reservoir, geometric, coupon, hst,
  "search-tree": (updates) => written(updates.reduce(update, null)),
  quicksort: (items) => { const pairs = []; return quicksort(items, pairs).concat(pairs); },
  "optimal-bst": leastCost,
  "min-cut": karger,
  "shifted-grid": grid,
  "disk-cover": cover,
}[problem]);
