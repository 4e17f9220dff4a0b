# What the readers need, and their fuzzers and benchmark.
