"""`docs-drift --mcp`: the agent's tools, served over the Model Context Protocol."""


def main() -> int:
    # Imported late, so that a program that needs only `protocol` loads no scanner.
    from .protocol import serve
    from .tools import drift_tools

    return serve("docs-drift", drift_tools())
