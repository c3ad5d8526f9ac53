"""`python -m tilesight.api.contract`, in a checkout, rewrites the files that follow from the declarations."""

import argparse
import json
from pathlib import Path

from tilesight.api.contract.document import document, with_unions
from tilesight.api.contract.typescript import declarations

_HEADING = "// The routes' JSON. Do not edit: `python -m tilesight.api.contract` writes it.\n\n"


def page_types() -> str:
    return _HEADING + declarations(with_unions()["components"]["schemas"])


FILES = {
    "docs/openapi.json": lambda: json.dumps(document(), indent=1) + "\n",
    "web/state/replies.d.ts": page_types,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=FILES, help="write this one alone")
    only = parser.parse_args().only
    for name in [only] if only else FILES:
        Path(name).write_text(FILES[name](), encoding="utf-8")
