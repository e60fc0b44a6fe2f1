"""Three independent implementations of the weighted sampler, written from docs/protocol.md."""

import numpy as np


class ScaledCumsum:
    """Divides by the greatest weight, and searches the running sums."""

    arithmetic = "float64"

    def __init__(self, weights):
        self.weights = np.array(weights)
        self._rebuild()

    def _rebuild(self):
        self.scale = self.weights.max()
        self.scaled = self.weights / self.scale
        self.sums = np.cumsum(self.scaled)

    def set(self, index, weight):
        self.weights[index] = weight
        self._rebuild()

    def total(self):
        return float(self.scale * self.sums[-1])

    def draw(self, u):
        # The last sum is at least 1, so the product rounds to less than it.
        index = int(np.searchsorted(self.sums, u * self.sums[-1], side="right"))
        return index, float(self.scaled[index] / self.sums[-1])


class LogWeights:
    """Keeps only log weights, and inverts their softmax. Has no `total`."""

    arithmetic = "float64"

    def __init__(self, weights):
        with np.errstate(divide="ignore"):
            self.logits = np.log(weights)

    def set(self, index, weight):
        self.logits[index] = np.log(weight) if weight > 0 else -np.inf

    def draw(self, u):
        cdf = np.exp(self.logits - self.logits.max()).cumsum()
        cdf /= cdf[-1]
        return int(np.argmax(u < cdf))


class SumTreeFloat32:
    """A padded float32 sum tree, whose parents are recomputed so that they never drift."""

    arithmetic = "float32"

    def __init__(self, weights):
        self.first_leaf = 1 << (len(weights) - 1).bit_length()
        self.tree = np.zeros(2 * self.first_leaf, dtype=np.float32)
        self.tree[self.first_leaf : self.first_leaf + len(weights)] = weights
        width = self.first_leaf
        while width > 1:
            level = self.tree[width : 2 * width]
            self.tree[width // 2 : width] = level[::2] + level[1::2]
            width //= 2

    def set(self, index, weight):
        node = self.first_leaf + index
        self.tree[node] = weight
        while node > 1:
            node //= 2
            self.tree[node] = self.tree[2 * node] + self.tree[2 * node + 1]

    def total(self):
        return float(self.tree[1])

    def draw(self, u):
        target = np.float32(u) * self.tree[1]
        node = 1
        while node < self.first_leaf:
            node *= 2
            # Rounding can carry the target past the last weight: never enter an empty subtree.
            if target >= self.tree[node] and self.tree[node + 1] > 0:
                target -= self.tree[node]
                node += 1
        probability = float(self.tree[node] / self.tree[1])
        return {"index": node - self.first_leaf, "probability": probability}
