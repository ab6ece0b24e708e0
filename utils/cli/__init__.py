"""The eval-atlas command."""
