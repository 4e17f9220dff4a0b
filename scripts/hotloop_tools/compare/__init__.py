"""Says which benchmarks are faster or slower, and how surely."""
