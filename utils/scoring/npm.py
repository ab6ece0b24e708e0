"""PoETa's normalised preferred metric."""


def npm(score: float, chance: float) -> float:
    """0 at chance and 100 at a perfect score. Below chance it is negative."""
    return 100 * (score - chance) / (1 - chance)


def proximity(predicted: float | None, gold: float) -> float:
    """1 − error/4 on the 1–5 similarity scale; 0 for no number or one off the scale."""
    return 1 - abs(predicted - gold) / 4 if predicted is not None and 1 <= predicted <= 5 else 0.0
