import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where the project's own json.py would be imported and run.
    if not sys.flags.safe_path and sys.path[:1] == [os.getcwd()]:
        del sys.path[0]

    from .cli import main

    sys.exit(main())
