"""A counterexample to a conjecture about someone's own learner: a setting, and a short run."""

from dataclasses import replace
from typing import cast

from mistakebound.numbers.exact import least
from mistakebound.numbers.reals import Value
from mistakebound_properties.cases import signs, unsigned
from mistakebound_properties.cases.showing import SAID
from mistakebound_properties.conjectures.conjecture import Conjecture, Setting
from mistakebound_properties.conjectures.counterexample import CLAIM, Advised, Trial, facts_of
from mistakebound_properties.conjectures.learners import Searched, Subject, Witnessed
from mistakebound_properties.games.contest import Rounds
from mistakebound_properties.games.foreign import as_array
from mistakebound_properties.harness.assertions import Violation, require
from mistakebound_properties.harness.drawing import fewest
from mistakebound_properties.harness.kinds import Claim

THINNED_ROUNDS = 150
"""A longer run is only cut short, as dropping rounds from it would take too many replays."""


def _rounds(run: Advised) -> Rounds:
    return [(unsigned(advice), label) for advice, label in run]


def trial_for(conjecture: Conjecture, setting: Setting, subject: Subject) -> Trial:
    """With one run as short as can be found, if one is enough to refute the conjecture."""

    def refuted_by(*runs: Advised) -> bool:
        scores = [subject.contest(setting).replayed(_rounds(run))[1] for run in runs]
        return Witnessed(conjecture, setting, scores).refutes()

    if refuted_by():
        return Trial(conjecture, *setting)
    witnesses = subject.worst(setting).witnesses
    runs = [cast(Advised, tuple((signs(as_array(x)), y) for x, y in run)) for run in witnesses]
    if whole := min(filter(refuted_by, runs), key=len, default=()):
        run = whole[: least(lambda length: refuted_by(whole[:length]))]
        run = fewest(run, refuted_by) if len(run) <= THINNED_ROUNDS else run
        return Trial(conjecture, *setting, runs=(run,))
    runs = list(dict.fromkeys(filter(None, runs)))
    return Trial(conjecture, *setting, runs=tuple(runs), searched=not refuted_by(*runs))


def claim_about(subject: Subject) -> Claim:
    """The conjecture's claim, judged by playing a case's runs on this learner."""

    def judge(case: Trial) -> None:
        setting, conjecture = Setting(case.N, case.k, case.l), case.conjecture
        conjecture.validate()
        require(not case.run, "no run of counts, as that is for Algorithm 1")
        scores, rounds = [], list[dict[str, Value | str]]()
        for number, run in enumerate(case.runs, 1):
            require(all(len(advice) == case.N for advice, _ in run), "advice from each expert")
            errors = sum(as_array(unsigned(advice)) != label for advice, label in run)
            require(as_array(errors).min() <= case.l, "a run that keeps the l-mistake assumption")
            said, score = subject.contest(setting).replayed(_rounds(run))
            scores.append(score)
            which: dict[str, Value | str] = {"run": number} if len(case.runs) > 1 else {}
            rounds += [
                which | {"advice": advice, "prediction": SAID[cast(int, p or 0)], "label": SAID[y]}
                for (advice, y), p in zip(run, said, strict=True)
            ]
        quantities = Witnessed(conjecture, setting, scores)
        if case.searched:  # with the most work, as the search that found it may have had that
            quantities = Searched(conjecture, setting, Subject(subject.factory, "deep"))
        if quantities.refutes() and (decision := quantities.decision()):
            facts, given = facts_of(quantities, decision)
            raise Violation(facts, rounds=rounds, given=given)

    return replace(CLAIM, body=judge)
