"""claims, verify, explain, refute and replay."""

from __future__ import annotations

import os
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mistakebound_cli import options
from mistakebound_cli.output import brief, counted, progress, say, say_json, say_rounds

if TYPE_CHECKING:
    from mistakebound_cli.ledger.counterexamples import Counterexample
    from mistakebound_cli.ledger.verdicts import Entry

COLOURS = {"refuted": "red", "undecided": "yellow", "proved": "green"}


@click.command()
@options.as_json
def claims(as_json: bool) -> None:
    """List the claims' ids and statements, without checking them."""
    from mistakebound_properties.claims import CLAIMS

    if as_json:
        say_json({"claims": [{"id": id, "statement": c.statement} for id, c in CLAIMS.items()]})
        return
    for claim in CLAIMS.values():
        say(claim.id, bold=True)
        say(claim.statement, 4)


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@options.effort
@options.count("--jobs", least=1, help="Processes. By default up to 4, or 1 for named claims.")
@click.option("--scheduler", metavar="ADDRESS", help="Spread them over a Dask cluster.")
@click.option(
    "--checkpoint",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where an interrupted run keeps its work. For a deep run, .mistakebound by default.",
)
@options.as_json
def verify(ids: tuple[str, ...], checkpoint: Path | None, as_json: bool, **how: Any) -> None:
    """Give each claim a verdict, with its evidence."""
    from mistakebound_cli.ledger import verdicts

    checkpoint = checkpoint or (Path(".mistakebound") if how["effort"] == "deep" else None)
    how["jobs"] = how["jobs"] or (1 if ids else min(os.cpu_count() or 1, 4))
    resumed: list[int] = []
    with progress("Checking claims") as advance:

        def report(done: int, total: int) -> None:
            resumed[:] = resumed or [done]
            advance(done, total)

        entries = verdicts.verify(ids, checkpoint=checkpoint, progress=report, **how)
    if as_json:
        say_json({"effort": how["effort"], "resumed": resumed[0], "claims": entries})
    else:
        _say_ledger(entries, resumed[0])
    sys.exit(not all(entry.as_expected for entry in entries))


def _say_ledger(entries: list[Entry], resumed: int) -> None:
    from mistakebound_properties.claims import GROUPS

    by_id = {entry.id: entry for entry in entries}
    agreeing = {
        evidence.code: evidence.summary
        for entry in entries
        for evidence in entry.evidence
        if evidence.code and evidence.verdict == "tested"
    }
    for title, group in GROUPS.items():
        shown = [by_id[claim.id] for claim in group if claim.id in by_id]
        if shown:
            say(title, bold=True, underline=True)
        for entry in shown:
            surprise = "" if entry.as_expected else "  (NOT AS EXPECTED)"
            heading = f"{entry.verdict:<10}{entry.id}{surprise}"
            say(heading, bold=True, fg=COLOURS.get(entry.verdict, "cyan"))
            say(f"{entry.statement} [{entry.source}]", 10)
            for evidence in entry.evidence:
                if evidence.code not in agreeing:
                    say(f"{evidence.verdict}: {evidence.summary}", 12, dim=True)
            if names := [e.code or "" for e in entry.evidence if e.code in agreeing]:
                say(
                    f"tested: its code, as listed at the end under {', '.join(names)}", 12, dim=True
                )
            if entry.repair:
                say(f"What holds instead: {entry.repair}", 10)
            say()
    if agreeing:
        say("The public code, compared with the specification", bold=True, underline=True)
        for name, summary in agreeing.items():
            say(f"{name}: {summary}", 2, dim=True)
        say()
    counts = ", ".join(f"{n} {v}" for v, n in Counter(e.verdict for e in entries).most_common())
    surprises = ", ".join(entry.id for entry in entries if not entry.as_expected)
    say(f"{counts}. " + (f"Not as expected: {surprises}." if surprises else "All as expected."))
    if resumed:
        say(f"Took {counted(resumed, 'finished task')} from an interrupted run of the same code.")


@click.command()
@click.argument("id")
@options.as_json
def explain(id: str, as_json: bool) -> None:
    """Show a claim, the lemmas of its proof, and what they take on trust."""
    from mistakebound_cli.ledger.counterexamples import counterexample, find_claim
    from mistakebound_cli.ledger.tasks import theorem_of

    claim = find_claim(id)
    chain = theorem.chain() if (theorem := theorem_of(claim)) else []
    lemmas, trusted = ([p.outline() for p in chain if p.trusted == kind] for kind in (False, True))
    found = None if claim.true else counterexample(claim, claim.witness)
    if as_json:
        about = {"id": id, "statement": claim.statement, "source": claim.source}
        say_json(about | {"lemmas": lemmas, "trusted": trusted, "counterexample": found})
        return
    say(id, bold=True)
    say(f"{claim.statement} [{claim.source}]\n")
    if found:
        say(f"This is false. What holds instead: {claim.repair}")
        _say_counterexample(found)
    elif not chain:
        say(f"There is no proof for all sizes here. `mistakebound verify {id}` shows the evidence.")
    for title, outlines in (("Lemmas", lemmas), ("Taken on trust", trusted)) if chain else ():
        say(title if outlines else f"{title}: nothing", bold=True, underline=True)
        for outline in outlines:
            say(outline["name"], bold=True)
            say(outline["statement"], 4)
            for key in ("assumes", "shows", "uses"):
                if outline[key]:
                    say(f"{key}: {'; '.join(outline[key])}", 6, dim=True)
        say()


def _say_counterexample(found: Counterexample) -> None:
    from mistakebound_cli.files.documents import encode

    for key, value in found.case.items():
        if key != "rounds":
            say(f"{key}: {brief(encode(value, indent=0).decode().strip(), 400)}", 2)
    say_rounds(found.rounds)
    for key, value in found.facts.items():
        say(f"{key} = {brief(value, 200)}", 2, bold=True)


@click.command()
@click.argument("id")
@click.option("--out", type=options.output_file, metavar="FILE", help="Save it as JSON.")
@options.effort
@options.as_json
def refute(id: str, out: Path | None, effort: Any, as_json: bool) -> None:
    """Search for a counterexample from scratch. Exit 0 if one is found, else 1."""
    from mistakebound_cli.files.documents import save
    from mistakebound_cli.ledger import counterexamples

    claim = counterexamples.find_claim(id)
    with progress("Searching"):
        found, cases, limits = counterexamples.refute(claim, effort)
    if found and out:
        save(out, found)
    if as_json:
        about = {"claim": id, "found": bool(found), "cases": cases, "limits": limits}
        say_json(about | {"counterexample": found})
    elif found:
        say(f"{id} is false. It says: {claim.statement}")
        _say_counterexample(found)
        if out:
            say(f"Saved. Check it with: mistakebound replay {out}")
    else:
        say(f"Found no counterexample to {id} in {counted(cases, 'case')}.")
        say("That does not prove the claim.")
        for limit in limits:
            say(f"Some cases were left undecided: {limit}")
    sys.exit(not found)


@click.command()
@click.argument("file")
@options.as_json
def replay(file: str, as_json: bool) -> None:
    """Recompute a saved counterexample. Exit 0 if it refutes its claim, else 1."""
    from mistakebound_cli.ledger import counterexamples

    claim, found, objection = counterexamples.replay(file)
    if as_json:
        about = {"claim": claim.id, "refutes": not objection, "objection": objection}
        say_json(about | {"counterexample": found})
    elif objection:
        say(f"{file} is turned down as a counterexample to {claim.id}: {objection}")
    elif found:
        say(f"{file} refutes {claim.id}, which says: {claim.statement}")
        _say_counterexample(found)
    sys.exit(bool(objection))


COMMANDS = [claims, verify, explain, refute, replay]
