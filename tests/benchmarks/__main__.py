"""python -m tests.benchmarks [names]: each benchmark in a process of its own, so that its caches are cold."""

import argparse
import subprocess
import sys
from pathlib import Path


def main():
    known = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; all if none is given")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(known)}")
    failed = False
    for name in names:
        print(f"\n== {name}", flush=True)
        script = f"from tests.benchmarks.{name} import main; main()"
        failed |= (
            subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode != 0
        )
    return int(failed)


sys.exit(main())
