"""Five benchmarks for lm-evaluation-harness."""
