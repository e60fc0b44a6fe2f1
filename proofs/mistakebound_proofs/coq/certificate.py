"""Build the proofs, have coqchk check them again, and ask Coq what each one assumes.

Both programs succeed on a proof that was given up, so what they print is compared with a list.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from mistakebound_proofs.coq.sources import ROOT, Files, library_of
from mistakebound_proofs.coq.workshop import Workshop, opened
from mistakebound_proofs.kernel import Unproved

AXIOMS = (
    "Coq.Logic.Classical_Prop.classic",
    "Coq.Logic.FunctionalExtensionality.functional_extensionality_dep",
    "Coq.Reals.ClassicalDedekindReals.sig_forall_dec",
    "Coq.Reals.ClassicalDedekindReals.sig_not_dec",
)
"""Those of the standard library's real numbers."""

SEALED = (
    "Coq.Reals.Rdefinitions.RbaseSymbolsImpl.",
    "Coq.Reals.Rdefinitions.RinvImpl.",
    "Coq.ssr.ssrunder.Under_rel.",
)
"""Modules of the standard library that hide their definitions. coqchk lists those as axioms."""

NOTHING_UNSAFE = (
    "CONTEXT SUMMARY",
    "===============",
    "* Theory: Set is predicative",
    "* Axioms:",
    "* Constants/Inductives relying on type-in-type: <none>",
    "* Constants/Inductives relying on unsafe (co)fixpoints: <none>",
    "* Inductives whose positivity is assumed: <none>",
)


def _check_again(workshop: Workshop, files: Files) -> None:
    """Every file, whether or not a statement needs it, and wherever its compiled form came from."""
    libraries = (word for path in files for word in ("-norec", library_of(path)))
    summary = workshop.run("coqchk", "-silent", "-o", *libraries)
    summary = summary.replace("Axioms: <none>", "Axioms:")
    lines = [line.strip() for line in summary.splitlines() if line.strip()]
    known = (*NOTHING_UNSAFE, *AXIOMS)
    if more := [line for line in lines if line not in known and not line.startswith(SEALED)]:
        raise Unproved(f"coqchk finds more than the axioms of the reals: {' '.join(more)}")
    if missing := [line for line in NOTHING_UNSAFE if line not in lines]:
        raise Unproved(f"coqchk's summary lacks the line `{missing[0]}`")


def axioms_in(answer: str) -> list[str]:
    """From `Print Assumptions`, which starts a line with each, under a shortened name."""
    if answer.strip() == "Closed under the global context":
        return []
    heading, *names = re.findall(r"^\S+", answer, re.M) or [""]
    full = {".".join(axiom.split(".")[-2:]): axiom for axiom in AXIOMS}
    if heading != "Axioms:" or not names or not all(name in full for name in names):
        raise Unproved(f"Coq reports other assumptions than those of the reals: {answer[:600]}")
    return sorted(full[name] for name in names)


def _assumptions(workshop: Workshop, names: Sequence[str]) -> dict[str, list[str]]:
    questions = (f'Redirect "{n}" Print Assumptions {ROOT}.Certificate.{n}.' for n in names)
    path = f"Audit_{names[0]}.v"
    workshop.write(path, "\n".join([f"Require {ROOT}.Certificate.", *questions]))
    workshop.compile(path)
    return {n: axioms_in((workshop.folder / f"{n}.out").read_text("utf-8")) for n in names}


def certify(
    files: Files,
    names: Sequence[str],
    jobs: int,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> dict[str, list[str]]:
    """The axioms of each statement named. It raises `Unproved` if anything at all is amiss."""
    done = count(1)
    with opened(jobs) as workshop:
        workshop.build(files, lambda: progress(next(done), len(files) + 1))
        workshop.pool.submit(_check_again, workshop, files).result()
        shares = (names[first::jobs] for first in range(min(jobs, len(names))))
        answers = workshop.pool.map(partial(_assumptions, workshop), shares)
        return {name: axioms for answer in answers for name, axioms in answer.items()}
