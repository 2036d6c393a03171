#!/usr/bin/env python3
"""Writes Shoal's built-in animals to resources/models."""

import argparse
import sys
from pathlib import Path

import glb
from dolphin import DOLPHIN
from fish import FISH
from manatee import MANATEE
from narwhal import NARWHAL
from sardine import SARDINE
from shark import SHARK
from zebrafish import ZEBRAFISH

ANIMALS = {animal.name: animal for animal in (FISH, SARDINE, ZEBRAFISH, DOLPHIN, MANATEE, NARWHAL, SHARK)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ANIMAL", help=f"any of {', '.join(ANIMALS)}; all by default")
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[2] / "resources" / "models")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in ANIMALS:
            parser.error(f"there is no animal named {name}")

    stale = False
    for name in arguments.names or ANIMALS:
        path: Path = arguments.out / f"{name}.glb"
        model = glb.encode(ANIMALS[name])
        if path.is_file() and glb.same_content(path.read_bytes(), model):
            continue
        if arguments.check:
            print(f"{path} is out of date: run tools/models/generate.py", file=sys.stderr)
            stale = True
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(model)
            print(f"wrote {path}")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
