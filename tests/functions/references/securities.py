"""Prints securities.json: formulas, and the values that LibreOffice Calc gives them. It needs `soffice`."""
import csv
import json
import subprocess
import tempfile
from datetime import date
from itertools import product
from pathlib import Path


def days(*texts):
    return [(date.fromisoformat(text) - date(1899, 12, 30)).days for text in texts]


# Each of our formulas, and what LibreOffice is asked for it.
cases = {}


def call(name, *arguments):
    return f"{name}({','.join(map(str, arguments))})"


def add(names, *arguments):
    cases.update((call(name, *arguments),) * 2 for name in names.split())


BONDS = [days("2011-01-25", "2016-11-15"), days("2023-05-15", "2049-11-15"), days("2019-12-20", "2024-06-30")]
BILLS = [days("2008-01-15", "2008-05-15"), days("2023-09-04", "2024-02-19")]
BASES = range(5)

for term, frequency, basis in product(BONDS, [1, 2, 4], BASES):
    add("COUPDAYBS COUPDAYS COUPDAYSNC COUPNCD COUPNUM COUPPCD", *term, frequency, basis)
    # In bases 2 and 3 LibreOffice discounts by the actual days to the next coupon, and we by the rest of the period.
    if basis not in (2, 3):
        add("PRICE", *term, 0.0575, 0.065, 100, frequency, basis)
        add("YIELD", *term, 0.04, 95.25, 102, frequency, basis)
    # Its durations count time by YEARFRAC, which is in step with the coupons only in months of 30 days.
    if basis in (0, 4):
        add("DURATION MDURATION", *term, 0.08, 0.09, frequency, basis)
    if basis == 1:
        low, price, high = (call("PRICE", *term, 0.08, rate, 100, frequency, 1) for rate in (0.089999, 0.09, 0.090001))
        accrued = f"8/{frequency}*{call('COUPDAYBS', *term, frequency, 1)}/{call('COUPDAYS', *term, frequency, 1)}"
        cases[call("MDURATION", *term, 0.08, 0.09, frequency, 1)] = f"({low}-{high})/0.000002/({price}+{accrued})"
for term, basis in product(BILLS, BASES):
    add("ACCRINTM", *term, 0.1, 1000, basis)
    # Its ACCRINT takes no account of the length of the coupon period, on which basis 1 depends.
    if basis != 1:
        add("ACCRINT", term[0], term[1] + 1, term[1] - 9, 0.1, 1000, 2, basis)
    add("DISC YIELDDISC INTRATE", *term, 97.975, 100, basis)
    add("PRICEDISC", *term, 0.0525, 100, basis)
    add("RECEIVED", *term, 1000000, 0.0575, basis)
    # Issued in the same year: over a new year, LibreOffice gives each span of basis 1 its own length of year.
    add("PRICEMAT", *term, term[0] - 10, 0.061, 0.055, basis)
    add("YIELDMAT", *term, term[0] - 10, 0.0625, 100.0123, basis)
# Its Treasury bills have months of 30 days. A bill is a discounted security by actual days, so it is asked for that.
for term in BILLS:
    price = call("PRICEDISC", *term, 0.0914, 100, 2)
    cases[call("TBILLPRICE", *term, 0.0914)] = price
    cases[call("TBILLEQ", *term, 0.0914)] = call("YIELDDISC", *term, price, 100, 3)
    cases[call("TBILLYIELD", *term, 98.45)] = call("YIELDDISC", *term, 98.45, 100, 2)
for price, fraction in [(1.02, 16), (1.125, 32), (-7.1, 8)]:
    add("DOLLARDE DOLLARFR", price, fraction)
for due in [0, 1]:
    add("CUMIPMT CUMPRINC", 0.0075, 360, 125000, 13, 24, due)
FLOWS = "{-10000,2750,4250,3250,2750}"
add("XNPV", 0.09, FLOWS, "{39448,39508,39751,39859,39904}")
add("XIRR", FLOWS, "{39448,39508,39751,39859,39904}")
add("MIRR", FLOWS, 0.1, 0.12)
add("EFFECT NOMINAL", 0.0525, 4)
add("RRI", 96, 10000, 11000)

with tempfile.TemporaryDirectory() as folder:
    source = Path(folder, "in", "cases.csv")
    source.parent.mkdir()
    with source.open("w") as file:
        csv.writer(file).writerows([f'=TEXT({asked},"0.00000000000000E+00")'] for asked in cases.values())
    subprocess.run(["soffice", f"-env:UserInstallation=file://{folder}/profile", "--headless", "--convert-to", "csv",
                    "--outdir", folder, source], check=True, capture_output=True)
    values = Path(folder, "cases.csv").read_text().split()
print(json.dumps({f"={formula}": float(value) for formula, value in zip(cases, values, strict=True)}, indent=2))
