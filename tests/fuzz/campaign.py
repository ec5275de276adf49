"""Runs targets under libFuzzer, and says how many inputs each took. See README.md."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from project import BUILD, ROOT
from seeds import TARGETS, odd_seeds, plain_seeds

FOLDER = BUILD / "fuzz"
FUZZER = FOLDER / "fuzzer"
ODD_SEEDS = {"patch": 300, "view": 300, "save": 300, "level": 60}
USUAL_ODD_SEEDS = 10
HANG_SECONDS = 30


def sow(target, corpus):
    seeds = plain_seeds(FUZZER, target) + odd_seeds(FUZZER, target,
                                                    ODD_SEEDS.get(target, USUAL_ODD_SEEDS))
    corpus.mkdir(parents=True)
    for number, data in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(data)


def fuzz(target, seconds):
    """Returns whether it found nothing."""
    corpus, log = FOLDER / "corpus" / target, FOLDER / f"{target}.log"
    if not corpus.exists():
        sow(target, corpus)
    with log.open("w") as output:
        status = subprocess.run(
            [FUZZER, corpus, f"-max_total_time={seconds}", f"-timeout={HANG_SECONDS}",
             f"-artifact_prefix={FOLDER}/{target}-", f"-dict={ROOT}/tests/fuzz/numbers.dict",
             "-print_final_stats=1", "-detect_leaks=0", "-entropic_scale_per_exec_time=1"],
            env={**os.environ, "FUZZ_TARGET": target}, stderr=output).returncode
    inputs = re.search(r"executed_units: (\d+)|$", log.read_text(errors="replace"))[1] or 0
    verdict = f"a FINDING: see {log}" if status else "no finding"
    print(f"{target:8} {int(inputs):10,} inputs, {verdict}", flush=True)
    return status == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300, help="for each target")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at once")
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(unknown)}")
    with ThreadPoolExecutor(options.jobs) as pool:
        clean = list(pool.map(lambda target: fuzz(target, options.seconds), options.targets))
    sys.exit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
