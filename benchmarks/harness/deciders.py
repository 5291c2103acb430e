"""Counts which checks, doubts and sources of leads decided a benchmark's results, so that idle ones can be found."""

from collections import Counter, defaultdict


class Deciders:
    def __init__(self) -> None:
        self._by_rule: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, repository: str, report: dict) -> None:
        """`report` is of a scan with --show-withheld, or the part of one that counts."""
        rules = [("check", finding["check"]) for finding in report["findings"]]
        rules += [("lead", lead["source"]) for lead in report["leads"]]
        rules += [("added", entry["check"]) for entry in report.get("added", ())]
        rules += [("doubt", claim["doubt"]) for claim in report.get("withheld", ()) if claim["doubt"]]
        for rule in rules:
            self._by_rule[rule][repository] += 1

    def printed(self) -> dict[str, dict[str, int]]:
        """The counts for each rule, as a result holds them. They are printed too."""
        counts = {}
        for (sort, name), repositories in sorted(self._by_rule.items()):
            counts[f"{sort} {name}"] = {"times": repositories.total(), "repositories": len(repositories)}
            print(f"decided by {sort} {name}: {repositories.total()} times in {len(repositories)} repositories")
        return counts
