"""`arraygym repairs`. It needs no DS-1000 file."""

import argparse

from ..suites.ds1000.audit import audits
from ..suites.ds1000.repairs import SUBSTITUTIONS


def run(arguments: argparse.Namespace) -> int:
    found = [(number, "both", each.reason) for number, each in SUBSTITUTIONS.items()]
    found += [(n, "strict", a.options.reason) for n, a in audits().items() if a.options.reason]
    for number, protocols, reason in sorted(found):
        print(f"ds1000/{number}\t{protocols}\t{reason}")
    return 0
