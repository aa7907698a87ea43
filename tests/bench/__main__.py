"""./run bench [NAME]...: every bench_NAME.py here has a main() that prints its rows."""

import importlib
import sys
from pathlib import Path

from bench import report

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem.removeprefix("bench_") for path in FOLDER.glob("bench_*.py"))


def main(names: list[str]) -> int:
    for name in names:
        if name not in NAMES:
            print(f"no benchmark '{name}'; there are: {', '.join(NAMES)}", file=sys.stderr)
            return 2
    print(report.hardware())
    for name in names or NAMES:
        print(f"\n== {name}", flush=True)
        importlib.import_module(f"bench.bench_{name}").main()
    return 0


sys.exit(main(sys.argv[1:]))
