"""Reading saved runs: tables, comparison, report and re-scoring."""
