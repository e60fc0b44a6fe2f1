// Algorithm 1 (the `abstention` suite) with the binomial potential, in exact BigInt arithmetic.
// Needs Node 18 or later. Check it with:
//   mistakebound check abstention -- node algorithm1.js
"use strict";

// B(n, j) = C(n, 0) + ... + C(n, j), which is 0 if n or j is negative.
function binomialSum(n, j) {
  let sum = 0n;
  let term = 1n;
  for (let i = 0; i <= Math.min(n, j); i++) {
    sum += term;
    term = (term * BigInt(n - i)) / BigInt(i + 1);
  }
  return sum;
}

// The least T with B(T + 1, budget + 1) > experts * B(T + 1, lies).
function horizon(experts, budget, lies) {
  let t = 0;
  while (binomialSum(t + 1, budget + 1) <= BigInt(experts) * binomialSum(t + 1, lies)) t++;
  return t;
}

class Learner {
  constructor({ experts, budget, lies }) {
    this.liesLeft = new Array(experts).fill(lies); // l - e_h for each expert
    this.roundsLeft = horizon(experts, budget, lies); // T0 - c
    this.mistakesLeft = budget; // m
  }

  liesLeftAfter(label) {
    return this.liesLeft.map((left, h) => (this.advice[h] === label ? left : left - 1));
  }

  potentialAfter(label) {
    const terms = this.liesLeftAfter(label).map((left) => binomialSum(this.roundsLeft, left));
    return terms.reduce((sum, term) => sum + term, 0n);
  }

  // Predict a label only if being wrong about it would leave the potential under the threshold.
  predict(advice) {
    this.advice = advice;
    const threshold = binomialSum(this.roundsLeft, this.mistakesLeft);
    if (this.potentialAfter(-1) < threshold) this.prediction = 1;
    else if (this.potentialAfter(1) < threshold) this.prediction = -1;
    else this.prediction = null;
    return this.prediction;
  }

  update(label) {
    if (this.prediction === label) return;
    this.liesLeft = this.liesLeftAfter(label);
    this.roundsLeft--;
    if (this.prediction !== null) this.mistakesLeft--;
  }
}

let learner;
const handlers = {
  hello: () => ({ protocol: 1, arithmetic: "exact" }),
  horizon: ({ experts, budget, lies }) => ({ horizon: horizon(experts, budget, lies) }),
  reset: (request) => { learner = new Learner(request); },
  predict: ({ advice }) => ({ prediction: learner.predict(advice) }),
  update: ({ label }) => learner.update(label),
};

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify(handlers[request.op](request) ?? {}));
});
