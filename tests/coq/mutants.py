"""Wrong edits to the specification, tried on Coq's proofs. Exits 1 if an unlisted one survives.

Most are mutmut's. Those in edits.json were written by a model that had seen only the specification.
Some that the translator refuses are also reworded in what it accepts, so that they reach a proof.
A run keeps its files in the directory given, and resumes from there.
"""

import asyncio
import hashlib
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mutmut.mutation.file_mutation import create_mutations

from mistakebound_proofs import Unproved
from mistakebound_proofs.coq.model.modules import installed_sources
from mistakebound_proofs.coq.sources import development
from mistakebound_proofs.coq.workshop import Workshop

HERE = Path(__file__).parent
SOURCES = installed_sources()
SECONDS = 600


def mutants():
    """Where each comes from, its module, and the module's new text."""
    for edit in json.loads((HERE / "edits.json").read_text("utf-8")):
        source = SOURCES[edit["module"]]
        assert source.count(edit["old"]) == 1, edit
        for key, origin in (("new", "a reader's"), ("reworded", "reworded")):
            if key in edit:
                yield origin, edit["module"], source.replace(edit["old"], edit[key])
    for name, source in sorted(SOURCES.items()):
        module, mutations, *_ = create_mutations(f"{name}.py", source)
        for mutation in mutations:
            changed = module.deep_replace(mutation.original_node, mutation.mutated_node)
            yield "mutmut's", name, changed.code


def described(name, source):
    old = SOURCES[name].splitlines()
    return f"{name}: " + " ".join(line.strip() for line in source.splitlines() if line not in old)


async def build(files, cache):
    """One that takes too long has not been caught, so it counts as a survivor."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            await asyncio.wait_for(Workshop(Path(folder), cache, 1).build(files), SECONDS)
        except Unproved:
            return "rejected"
        except TimeoutError:
            pass
    return "survived"


async def verdict_on(specification, cache, slots):
    try:
        files = development(specification)
    except Unproved:
        return "refused"
    kept = cache / hashlib.sha256(json.dumps(files).encode()).hexdigest()
    async with slots:
        if not kept.exists():
            kept.write_text(await build(files, cache))
    return kept.read_text()


async def main(cache):
    slots = asyncio.Semaphore(os.cpu_count())
    assert await build(development(), cache) == "survived", "the specification itself must pass"
    tried = list(mutants())
    verdicts = await asyncio.gather(
        *(verdict_on(SOURCES | {name: source}, cache, slots) for _, name, source in tried)
    )
    counts, survivors = Counter(), set()
    for (origin, name, source), verdict in zip(tried, verdicts, strict=True):
        counts[f"{origin}, {verdict}"] += 1
        if verdict == "survived":
            survivors.add(described(name, source))
    print(*(f"{count} {kind}" for kind, count in sorted(counts.items())), sep="\n")
    listed = (HERE / "survivors.txt").read_text("utf-8").splitlines()
    expected = {line for line in listed if line and not line.startswith("#")}
    for line in sorted(survivors ^ expected):
        print("Survives, and is not listed:" if line in survivors else "Listed in vain:", line)
    return survivors == expected


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(Path(sys.argv[1]).resolve())))
