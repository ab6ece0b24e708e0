"""What `eval-atlas run` adds around lm-eval: defaults, raw replies and resuming."""
