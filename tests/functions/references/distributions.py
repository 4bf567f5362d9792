"""Prints distributions.json: formulas, and their values by mpmath at 60 digits. SciPy gives its inverses a start."""
import json
from itertools import product

import mpmath as mp
from scipy import stats

mp.mp.dps = 60
cases = {}


def add(name, arguments, value):
    if 1e-290 < abs(value) < 1e290:
        cases[f"={name}({','.join(str(a).upper() for a in arguments)})"] = float(value)


def gamma_below(a, x):
    return mp.gammainc(a, 0, x, regularized=True) if x < a else 1 - gamma_above(a, x)


def gamma_above(a, x):
    return mp.gammainc(a, x, mp.inf, regularized=True)


def beta_below(a, b, x):
    if x * (a + b) > a:
        return 1 - beta_below(b, a, 1 - x)
    series = mp.hyp2f1(a + b, 1, a + 1, x, maxterms=10**6)
    return x**a * (1 - x) ** b / (a * mp.beta(a, b)) * series


def f_above(x, m, n):
    return beta_below(mp.mpf(n) / 2, mp.mpf(m) / 2, n / (n + m * mp.mpf(x)))


def root(tail, p, start):
    near = mp.log(start)
    return mp.exp(mp.findroot(lambda u: mp.log(tail(mp.exp(u)) / p), (near, near - 1e-13), tol=1e-40))


for x in [-6, -0.3, 1e-12, 0.5, 1.2, 1.3, 4, 25]:
    add("ERF", [x], mp.erf(x))
    add("ERFC", [x], mp.erfc(x))
    add("NORM.S.DIST", [-x, True], mp.ncdf(-x))
    add("NORM.DIST", [x, 1, 2, False], mp.npdf(x, 1, 2))
add("ERF", [5, 6], mp.erf(6) - mp.erf(5))
for p in [1e-200, 1e-12, 1e-4, 0.07, 0.08, 0.4999999, 0.9, 0.999999]:
    add("NORM.S.INV", [p], mp.findroot(lambda z: mp.log(mp.ncdf(z) / p), stats.norm.ppf(p)))
for x in [-20.3, -2.5, -1e-9, 1e-9, 0.5, 0.995, 1.0000001, 1.011, 2.0000001, 7.7, 14.99, 15.5, 171.5, 1e6]:
    add("GAMMA", [x], mp.gamma(x))
    if x > 0:
        add("GAMMALN", [x], mp.loggamma(x))

for a in [0.05, 1, 7.5, 400, 100000]:
    for p in [1e-9, 0.3, 0.999]:
        x = float(f"{stats.gamma.ppf(p, a):.6g}")
        add("GAMMA.DIST", [2 * x, a, 2, True], gamma_below(a, x))
        add("GAMMA.DIST", [x, a, 1, False], mp.exp((a - 1) * mp.log(x) - x - mp.loggamma(a)))
        add("GAMMA.INV", [p, a, 3], 3 * root(lambda x: gamma_below(a, x), p, stats.gamma.ppf(p, a)))
for n, p in product([1, 10, 5000], [1e-100, 0.05, 0.99]):
    x = stats.chi2.isf(p, n)
    add("CHISQ.INV.RT", [p, n], root(lambda x: gamma_above(n / 2, x / 2), p, x))
    add("CHISQ.DIST.RT", [float(f"{x:.6g}"), n], gamma_above(n / 2, float(f"{x:.6g}") / 2))

for (a, b), p in product([(0.1, 0.7), (2, 5), (3000, 2000), (1.5, 1e6)], [1e-12, 0.5, 0.95]):
    a, b, start = mp.mpf(a), mp.mpf(b), stats.beta.ppf(p, a, b)
    x = mp.mpf(float(f"{start:.6g}"))
    shapes = [float(a), float(b)]
    add("BETA.DIST", [float(x), *shapes, True], beta_below(a, b, x))
    add("BETA.DIST", [float(x), *shapes, False], x ** (a - 1) * (1 - x) ** (b - 1) / mp.beta(a, b))
    add("BETA.INV", [p, *shapes], root(lambda x: beta_below(a, b, x), p, start))
for (m, n), p in product([(1, 1), (6, 4), (30, 2000)], [1e-10, 0.05, 0.9]):
    start = stats.f.isf(p, m, n)
    x = float(f"{start:.6g}")
    add("F.INV.RT", [p, m, n], root(lambda x: f_above(x, m, n), p, start))
    add("F.DIST.RT", [x, m, n], f_above(x, m, n))
    add("F.DIST", [x, m, n, False], -mp.diff(lambda x: f_above(x, m, n), x))
for n in [1, 2, 29, 10**9]:
    for t in [-7, 0, 0.001, 1.96]:
        tail = f_above(mp.mpf(t) ** 2, 1, n) / 2
        add("T.DIST", [t, n, True], tail if t < 0 else 1 - tail)
        add("T.DIST", [t, n, False], (1 + mp.mpf(t) ** 2 / n) ** (-(n + 1) / 2) / mp.sqrt(n) / mp.beta(0.5, n / 2))
    for p in [1e-10, 0.05, 0.999]:
        add("T.INV.2T", [p, n], root(lambda t: f_above(t * t, 1, n), p, stats.t.isf(p / 2, n)))

for k, n, p in [(0, 10, 0.3), (6, 10, 0.5), (10, 10, 0.9), (3, 10**9, 1e-9), (49000, 100000, 0.5)]:
    chance = mp.mpf(p)
    add("BINOM.DIST", [k, n, p, False], mp.binomial(n, k) * chance**k * (1 - chance) ** (n - k))
    add("BINOM.DIST", [k, n, p, True], beta_below(n - k, k + 1, 1 - chance) if k < n else 1)
    add("BINOM.INV", [n, p, 0.9], stats.binom.ppf(0.9, n, p))
for k, mean in [(0, 3), (2, 5), (200, 20), (99000, 100000)]:
    add("POISSON.DIST", [k, mean, False], mp.exp(-mean) * mp.mpf(mean) ** k / mp.factorial(k))
    add("POISSON.DIST", [k, mean, True], gamma_above(k + 1, mean))
for k, n, marked, total in [(1, 4, 8, 20), (3, 4, 8, 20), (2, 14, 8, 20), (80, 1000, 5000, 50000), (120, 1000, 5000, 50000)]:
    terms = [mp.binomial(marked, i) * mp.binomial(total - marked, n - i) / mp.binomial(total, n) for i in range(k + 1)]
    add("HYPGEOM.DIST", [k, n, marked, total, False], terms[-1])
    add("HYPGEOM.DIST", [k, n, marked, total, True], sum(terms))

print(json.dumps(cases, indent=2))
