#!/usr/bin/env python3
"""Runs clang-tidy on all of a built tree's code. Usage: tidy.py BUILD [PATTERN]

It checks the unity files, so that Qt's and the standard library's headers are parsed once for many sources.
PATTERN is a regular expression that selects among them.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OWN_CODE = f"^{re.escape(str(ROOT))}/(api|app|core|examples|tests|tools|ui)/"


def is_own(source: str) -> bool:
    return bool(re.search(OWN_CODE, source)) or "/Unity/" in source


def for_clang(command: str, scratch: Path) -> list[str]:
    """Clang cannot read GCC's precompiled headers, so it gets a copy of the header that has none beside it."""
    arguments = []
    for argument in shlex.split(command):
        if argument.endswith("cmake_pch.hxx"):
            arguments.append(str(shutil.copy(argument, scratch / f"{Path(argument).parent.name}.h")))
        elif argument not in ("-Werror", "-Winvalid-pch") and not argument.startswith("--param"):
            arguments.append(argument)
    return arguments


def check(source: str, scratch: Path) -> bool:
    command = ["clang-tidy", "--quiet", f"-p={scratch}", f"--config-file={ROOT / '.clang-tidy'}"]
    command += [f"--header-filter={OWN_CODE}", "--extra-arg=-w", "--extra-arg=-ferror-limit=0", source]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1])
    pattern = sys.argv[2] if len(sys.argv) > 2 else ""
    entries = json.loads((build / "compile_commands.json").read_text())
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # A file that several programs share is checked once.
        chosen = {
            entry["file"]: {
                "directory": entry["directory"],
                "file": entry["file"],
                "arguments": for_clang(entry["command"], scratch),
            }
            for entry in entries
            if is_own(entry["file"]) and re.search(pattern, entry["file"])
        }
        (scratch / "compile_commands.json").write_text(json.dumps(list(chosen.values())))
        with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
            results = list(pool.map(lambda source: check(source, scratch), chosen))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
