"""The prefix-sharing model backend. It knows nothing of our tasks."""
