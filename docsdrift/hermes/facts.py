"""Facts about Hermes that are needed as early as its start, so this imports next to nothing."""

import os

PROCESS_TOOL = "process"  # through which the agent learns that a background command has ended


def is_isolated() -> bool:
    """Whether the plugin runs in a process of its own, under `plugins.isolation: host`."""
    return os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1"
