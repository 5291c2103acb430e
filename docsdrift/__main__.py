import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (run from a checkout, no installer has looked)
        print("docs-drift: Python 3.11 or later is needed", file=sys.stderr)
        sys.exit(2)
    # `python -m` puts the current folder first, where the checked project's own json.py would be imported and run.
    if not sys.flags.safe_path and sys.path[:1] == [os.getcwd()]:
        del sys.path[0]

    if not __package__:  # run as `python path/to/docsdrift`, as a plugin that is not installed is
        folder = os.path.dirname(os.path.abspath(__file__))
        sys.path[:] = [os.path.dirname(folder), *(path for path in sys.path if os.path.abspath(path) != folder)]
        __package__ = os.path.basename(folder)
        __spec__ = None

    from .model.garbage import collect_rarely_until_exit

    if "--mcp" not in sys.argv:  # the server lives on
        collect_rarely_until_exit()

    from .cli import main

    sys.exit(main())
