#!/usr/bin/python3
"""Check that the kernels' series, fractions and tables have enough terms for their error bounds."""

import argparse
import importlib
import pkgutil
import sys

from ndfn_dev import lengths


def main() -> None:
    modules = pkgutil.iter_modules(lengths.__path__)
    known = [module.name for module in modules if not module.name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=f"any of {', '.join(known)}")
    families = parser.parse_args().families or known
    if unknown := [family for family in families if family not in known]:
        parser.error(f"no lengths are checked for {', '.join(unknown)}")
    for family in families:
        print(f"== {family}", flush=True)
        try:
            importlib.import_module(f"ndfn_dev.lengths.{family}").check()
        except lengths.TooShort as error:
            sys.exit(f"too short: {error}")


if __name__ == "__main__":
    main()
