"""The bounds, each written once. The claims, the proofs and the public functions take them here.

sympy is slow to import, so code that may not need this module imports it late.
"""

from sympy import E, Max, Rational, exp, log, sqrt, symbols

# N hypotheses or a Littlestone dimension d, a budget of k mistakes, and l lies.
N, d, k, l = symbols("N d k l")

COROLLARY_1 = (k + 1) * N ** (1 / (k - l + 1))
COROLLARY_1_REPAIRED = (k + 1) * (exp(k + 1) * N) ** (1 / (k - l + 1))
PRINTED_T1 = E * COROLLARY_1
TIGHT_T1 = (k + 1) * Max(
    1 + ((k + 1) / (k - l + 1)) ** 2, (E * sqrt(k + 1) * N) ** (1 / (k - l + 1)), evaluate=False
)
COROLLARY_2 = (k + 1) * exp((k + 1) / (k + 1 - l - d))

# n examples, a learner with mistake bound C that has made M mistakes, and a chance δ of failure.
n, C, M, delta, voters = symbols("n C M δ voters")

REGRET = 2 * M + 2 * n * log(n)
ROUNDS = 8 * E / (E - 1) * (C + n * log(2 * n**2 / delta))
ENOUGH_VOTERS = Rational(4, 3) ** voters >= (2 * n / delta) ** 2

# An error of ε is allowed. H₁ hypotheses are that good on D₁, and c is `rare_cases.gap`.
epsilon, H1, gap = symbols("ε |H₁| c")

TYPICAL_EXAMPLES = log(2 * N / delta) / epsilon
RARE_EXAMPLES = log(2 * H1 / delta) / gap

# Double sampling bounds the chance that a hypothesis with an error of ε or more fits so many draws,
# if the class has at most so many labellings of twice as many points.
draws, labellings = symbols("draws labellings")

DOUBLE_SAMPLING_APPLIES = epsilon * draws >= 8
DOUBLE_SAMPLING = 2 * labellings / 2 ** (epsilon * draws / 2)

# Examples no longer than R, and a separator w* with margin 1. Both lengths are squared.
R_squared, separator_squared = symbols("R² ‖w*‖²")

PERCEPTRON = R_squared * separator_squared
