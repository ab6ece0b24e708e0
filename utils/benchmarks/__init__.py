"""Per benchmark: options, rows to documents, reply to metrics."""
