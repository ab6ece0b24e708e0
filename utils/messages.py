"""How the package speaks to its user: one error type and one log."""

import logging
from functools import cache

# A child of lm-eval's logger, so that its handler and verbosity apply.
log = logging.getLogger("lm_eval.atlas")


class AtlasError(ValueError):
    """A problem that the user can fix. The message names the cause and the way out."""


@cache
def warn_once(message: str) -> None:
    log.warning(message)
