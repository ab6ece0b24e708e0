"""Text in, numbers out. Imports neither lm-eval, datasets nor torch."""
