"""`python -m eval_atlas`, which `accelerate launch -m` needs."""

import sys

from .cli.main import main

sys.exit(main())
