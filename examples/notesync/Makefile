.PHONY: preview check

preview:
	python3 -m notesync --dry-run

check:
	python3 -m compileall -q notesync
