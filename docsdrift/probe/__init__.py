"""docs-drift-probe.

Unlike the rest of this package, it runs commands and opens connections. Nothing else imports it.
"""
