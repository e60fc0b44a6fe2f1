"""Wrong edits to the specification, tried on Coq's proofs. Exits 1 if an unlisted one survives.

Most are mutmut's. Those in edits.json were written by a model that had seen only the specification.
Some that the translator refuses are also reworded in what it accepts, so that they reach a proof.
A run keeps its files in the directory given, and resumes from there. All of mutmut's take hours, so
a number after the directory tries a seeded sample of that many. A larger sample contains a smaller.
"""

import hashlib
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from mutmut.mutation.file_mutation import create_mutations

from mistakebound_proofs import Unproved
from mistakebound_proofs.coq.model.modules import installed_sources
from mistakebound_proofs.coq.sources import development
from mistakebound_proofs.coq.workshop import opened

HERE = Path(__file__).parent
SOURCES = installed_sources()


def mutants(sample):
    """Where each comes from, its module, and the module's new text."""
    for edit in json.loads((HERE / "edits.json").read_text("utf-8")):
        source = SOURCES[edit["module"]]
        assert source.count(edit["old"]) == 1, edit
        for key, origin in (("new", "a reader's"), ("reworded", "reworded")):
            if key in edit:
                yield origin, edit["module"], source.replace(edit["old"], edit[key])
    generated = []
    for name, source in sorted(SOURCES.items()):
        module, mutations, *_ = create_mutations(f"{name}.py", source)
        generated += [(name, module, mutation) for mutation in mutations]
    print(f"mutmut makes {len(generated)} edits.", flush=True)
    Random(0).shuffle(generated)
    for name, module, mutation in generated[:sample]:
        changed = module.deep_replace(mutation.original_node, mutation.mutated_node)
        yield "mutmut's", name, changed.code


def described(name, source):
    old = SOURCES[name].splitlines()
    return f"{name}: " + " ".join(line.strip() for line in source.splitlines() if line not in old)


def build(files, cache):
    try:
        with opened(1, cache) as workshop:
            workshop.build(files)
    except Unproved:
        return "rejected"
    return "survived"


def verdict_on(specification, cache):
    try:
        files = development(specification)
    except Unproved:
        return "refused"
    kept = cache / hashlib.sha256(json.dumps(files).encode()).hexdigest()
    if not (verdict := kept.exists() and kept.read_text()):
        kept.write_text(verdict := build(files, cache))
    return verdict


def main(cache, sample=None):
    assert verdict_on(SOURCES, cache) == "survived", "the specification itself must pass"
    tried = list(mutants(sample))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        edited = (SOURCES | {name: source} for _, name, source in tried)
        verdicts = list(pool.map(lambda specification: verdict_on(specification, cache), edited))
    counts, survivors = Counter(), set()
    for (origin, name, source), verdict in zip(tried, verdicts, strict=True):
        counts[f"{origin}, {verdict}"] += 1
        if verdict == "survived":
            survivors.add(described(name, source))
    print(*(f"{count} {kind}" for kind, count in sorted(counts.items())), sep="\n")
    listed = (HERE / "survivors.txt").read_text("utf-8").splitlines()
    expected = {line for line in listed if line and not line.startswith("#")}
    if sample is not None:
        expected &= {described(name, source) for _, name, source in tried}
    for line in sorted(survivors ^ expected):
        print("Survives, and is not listed:" if line in survivors else "Listed in vain:", line)
    return survivors == expected


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:])))
