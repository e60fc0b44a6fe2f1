"""A run that can be stopped after any call, and taken up by a process that has no pytest."""

import mistakebound as mb

SHOWN = ("rounds", "mistakes", "abstentions", "value", "ceiling", "threshold")


class Script:
    """A learner and its rounds. Each round is two steps: a question, and then its feedback."""

    def __init__(self, learner, rounds):
        self.learner, self.rounds, self.steps, self.answer = learner, list(rounds), 0, None
        self.model = learner.start() if hasattr(learner, "loss") else None

    @property
    def ended(self):
        return self.steps == 2 * len(self.rounds)

    def step(self):
        """Take the next step, and return all that can be seen after it."""
        number, is_feedback = divmod(self.steps, 2)
        self.steps += 1
        if is_feedback:
            seen = self._tell(self.rounds[number])
        else:
            seen = self.answer = self._ask(self.rounds[number])
        figures = [getattr(self.learner, name, None) for name in SHOWN]
        return seen, [f.enclosure(30) if isinstance(f, mb.Real) else f for f in figures]

    def _ask(self, given):
        if isinstance(self.learner, mb.Sampler):
            return self.learner.draw(given)
        if self.model is not None:
            return self.learner.loss(self.model, given)
        return self.learner.predict(given[0])

    def _tell(self, given):
        learner, answer = self.learner, self.answer
        if isinstance(learner, mb.Sampler):
            learner.mistake(answer)
            return learner.q(answer)
        if self.model is not None:
            self.model = learner.update(self.model, given, answer)
            return self.model
        try:
            if hasattr(learner, "update"):
                learner.update(given[1])
            elif answer is None:
                learner.reveal(given[1])
            else:
                learner.judge(answer == given[1])
        except mb.AssumptionViolated as refusal:
            return str(refusal)
        return learner.state if hasattr(learner, "experts") else None  # a vote's is plain integers


def continued(script):
    """What is seen at each step that is left."""
    seen = []
    while not script.ended:
        seen.append(script.step())
    return seen
