"""The joint to lm-eval: the task class and what it needs to know of the model."""
