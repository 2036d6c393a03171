#!/usr/bin/env python3
"""Checks that each link of the manual leads to a file in ROOT, and to a heading there. Usage: check_links.py ROOT"""

import re
import sys
from pathlib import Path

CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)#: ]*)(?:#([^) ]*))?\)")


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def main() -> int:
    root = Path(sys.argv[1]).resolve()
    links = broken = 0
    for page in sorted([*root.glob("*.md"), *root.glob("docs/*.md")]):
        for name, anchor in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
            target = (page.parent / name).resolve() if name else page
            links += 1
            if not (target.exists() and target.is_relative_to(root) and (not anchor or anchor in anchors(target))):
                broken += 1
                print(f"{page}: {name}{'#' if anchor else ''}{anchor} leads nowhere")
    print(f"links: {links} checked, {broken} broken")
    return 0 if links and not broken else 1


if __name__ == "__main__":
    sys.exit(main())
