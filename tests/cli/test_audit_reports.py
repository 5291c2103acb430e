"""What the reports of a full scan say of its leads, and how a baseline holds them."""

import json

from repos import commit, write


def with_dead_paths(project, count):
    """A README that names `count` files which a commit deleted."""
    files = {f"src/oar{number}.py": "pass\n" for number in range(count)}
    readme = "".join(f"See `{path}`.\n\n" for path in files)
    root = project(files | {"src/boat.py": "pass\n", "README.md": readme}, dict.fromkeys(files, False))
    commit(root)
    return root


def test_text_lists_ten_and_json_fifty_and_both_count_the_rest(project, drift):
    with_dead_paths(project, 53)
    status, out, _ = drift()
    assert (status, out.count("does not exist")) == (0, 10)
    assert "and 43 more; --json lists the best 50" in out
    assert "No drift proved. 53 leads are worth a look." in out
    assert "and 43 more" in drift("--format", "markdown").out
    report = json.loads(drift("--json").out)
    assert (len(report["leads"]), report["more_leads"], report["findings"]) == (50, 3, [])


def test_a_baseline_accepts_leads_until_their_lines_are_mended(project, drift, tmp_path):
    root = with_dead_paths(project, 2)
    baseline = tmp_path / "baseline.json"
    baseline.write_text(drift("--json").out)
    report = json.loads(drift("--json", "--baseline", str(baseline)).out)
    assert (report["leads"], len(report["accepted"]), report["baseline_unmatched"]) == ([], 2, [])

    baseline.write_text(json.dumps(report))
    write(root, {"README.md": "See `src/oar1.py`.\n"})
    report = json.loads(drift("--json", "--baseline", str(baseline)).out)
    assert (report["leads"], [entry["name"] for entry in report["accepted"]]) == ([], ["src/oar1.py"])
    assert [entry["name"] for entry in report["baseline_unmatched"]] == ["src/oar0.py"]
    assert len(json.loads(drift("--json", "--no-leads", "--baseline", str(baseline)).out)["accepted"]) == 2


def test_silenced_leads_are_counted(project, drift, report):
    write(with_dead_paths(project, 2), {".docs-drift.toml": 'ignore_names = ["src/oar0.py", "src/oar1.py"]\n'})
    assert "2 leads silenced" in drift().out
    assert "2 leads silenced" in drift("--format", "markdown").out
    assert report()["suppressed_leads"] == 2
