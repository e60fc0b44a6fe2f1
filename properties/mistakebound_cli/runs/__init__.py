"""What `run` does with a table: a module for each of its three learners, and what they share."""
