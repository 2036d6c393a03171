#!/usr/bin/env python3
"""Runs the commands that the README and the docs show. Usage: run_docs.py BUILD [PAGE...]

Each page gets an empty folder, in which its shoal and shoal-cli commands run in order, with times and seeds cut
short. Any other command that names a file of the repository is checked for that file. A comment on the line
before a block changes how it is treated:

    <!-- file: NAME -->       the block is saved as NAME, for the commands after it
    <!-- not run: WHY -->     the block is skipped
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"(?:<!-- (file|not run): ([^\n]*?) -->\n+)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PROGRAM = re.compile(r"(?:xvfb-run (?:-a )?)?(?:build/bin/)?(shoal(?:-cli)?)(?= |$)")
OWN_FILE = re.compile(r"(?<![\w/.-])(?:\.ci|examples|packaging|resources|tests|tools)/[\w./-]*\w")
SHORTER = [
    (r"(--duration[ =]|^duration = )[\d.]+", r"\g<1>4"),
    (r"(--(?:at|burn-in)[ =]|^burn_in = )[\d.]+", r"\g<1>2"),
    (r"(--seeds[ =]|^seeds = \")(\d+)\.\.\d+", r"\1\2"),
]


def shortened(text: str) -> str:
    for pattern, replacement in SHORTER:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def runnable(line: str) -> str | None:
    """The line as it is run, or None for one that starts neither program."""
    match = PROGRAM.match(line)
    if not match:
        return None
    program, rest = match.group(1), shortened(line[match.end() :])
    if program == "shoal":
        exits = re.search(r"--(screenshot|export|help|version)", rest)
        return f"xvfb-run -a shoal{'' if exits else ' --screenshot window.png'}{rest}"
    # The benchmark takes minutes, so only its options are checked.
    return f"shoal-cli{rest} --help" if rest.startswith(" bench") else f"shoal-cli{rest}"


def run_page(page: Path, folder: Path, programs: Path) -> tuple[int, int]:
    """Returns the numbers of commands that passed and that failed."""
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    environment |= {f"XDG_{kind}_HOME": str(folder / f".{kind.lower()}") for kind in ("CONFIG", "DATA", "CACHE")}
    for name in ("docs", "examples", "resources", "tests"):
        (folder / name).symlink_to(ROOT / name)
    passed = failed = 0
    for directive, argument, language, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if directive == "file":
            (folder / argument).write_text(shortened(body), encoding="utf-8")
        if directive or language not in ("sh", "bash"):
            continue
        for line in re.sub(r"\\\n", " ", body).splitlines():
            command = runnable(re.sub(r"\s+#.*", "", line).strip())
            if command is None:
                fault = "".join(f"{name} is missing\n" for name in OWN_FILE.findall(line) if not (ROOT / name).exists())
            else:
                shell = ["timeout", "--kill-after=5", "120", "bash", "-c", command]
                result = subprocess.run(shell, cwd=folder, env=environment, capture_output=True, text=True, check=False)
                fault = f"exit status {result.returncode}\n{result.stderr}" if result.returncode else ""
                passed += not fault
            if fault:
                failed += 1
                print(f"{page.name}: {command or line}\n{fault}", flush=True)
    return passed, failed


def main() -> int:
    programs = Path(sys.argv[1]).resolve() / "bin"
    pages = [Path(name) for name in sys.argv[2:]] or sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
    counts = []
    for page in pages:
        with tempfile.TemporaryDirectory() as folder:
            counts.append(run_page(page, Path(folder), programs))
    passed, failed = map(sum, zip(*counts))
    print(f"docs: {passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
