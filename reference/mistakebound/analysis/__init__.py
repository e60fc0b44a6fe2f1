"""Numbers about learners: bounds, failure probabilities, separators and optima."""
