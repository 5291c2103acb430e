"""No page is dropped in silence, a word in a page's name does not drop it, and `include_paths` has the last word."""

import pytest
from checks.samples import SPRIG, cli, fenced, scan_sprig
from scans import lines, play, table

from docsdrift.docs.left_out import (
    BY_TITLE,
    CHANGELOG,
    DECISION,
    LICENCE,
    MIGRATION,
    OLD_VERSION,
    TEMPLATE,
    TRANSLATION,
    VENDORED,
)

RENAME = cli("--retries", "--tries")
TYPED = fenced("sprig --retries 2")

FEATURE_PAGES = {
    "skills/snapshots/SKILL.md": "# Snapshots",
    ".claude/skills/changelog/SKILL.md": "# Write the changelog",
    "skills/storage/test-data/references/usage.md": "# Usage",
    "skills/migrate/SKILL.md": "# Migrating from another tool",
    "docs/usage.md": "# Usage",
    "docs/templates/usage.md": "# Using templates",
    "docs/license-keys.md": "# Licence keys",
    "docs/plans/pricing.md": "# Pricing",
    "docs/tracking-changes.md": "# Tracking changes",
    "docs/migrate.md": "# sprig migrate",
    "docs/archive/create.md": "# Create an archive\n\nRun `sprig archive create`.",
    "docs/third-party-plugins.md": "# Third-party plugins",
    "docs/releases/create.md": "# Create a release",
    "docs/history.md": "# History\n\n## Search it",
    "docs/id/usage.md": "# Identifiers\n\nThis is the id of a note.",
    "docs/3-upgrade.md": "# Upgrade\n\n## The Docker image",
    "docs/database-migrations.md": "# Running migrations",
    "docs/commands/migrate.md": "# Migrate\n\n## Import from a file",
    "docs/cli-reference/sprig_history.md": "# The history command\n\n## Limit it to 1.5 GB",
}
BY_PATH = {
    "skills/skill-template/SKILL.md": TEMPLATE,
    "skills/archived/backup/SKILL.md": OLD_VERSION,
    "skills/backup/pt-br/SKILL.md": TRANSLATION,
    ".claude/skills/backup/fixtures/page.md": VENDORED,
    "CHANGELOG.md": CHANGELOG,
    "HISTORY.md": CHANGELOG,
    "docs/release-notes.md": CHANGELOG,
    "docs/releases/v1.2.md": CHANGELOG,
    "docs/blog/launch.md": CHANGELOG,
    ".changeset/brave-owls.md": CHANGELOG,
    "UPGRADING.md": MIGRATION,
    "docs/migration-guide.md": MIGRATION,
    "docs/migrating-from-v1.md": MIGRATION,
    "docs/v2-upgrade.md": MIGRATION,
    "docs/adr/0001-flags.md": DECISION,
    "docs/v1/usage.md": OLD_VERSION,
    "docs/start-legacy.md": OLD_VERSION,
    "website/versioned_docs/version-1.0/usage.md": OLD_VERSION,
    "README.fr.md": TRANSLATION,
    "README_zh.md": TRANSLATION,
    "docs/pt-BR/usage.md": TRANSLATION,
    ".github/ISSUE_TEMPLATE/bug.md": TEMPLATE,
    "LICENSE.md": LICENCE,
    "docs/third-party/plugins.md": VENDORED,
    "docs/snapshots/create.md": VENDORED,
}
BY_CONTENT = {
    "docs/history.md": ("# History\n\n## Spring 2024", CHANGELOG),
    "docs/releases/spring.md": ("# Spring 2024", CHANGELOG),
    "news/2286.bugfix.md": ("Try more often.", CHANGELOG),
    "docs/launch.md": ("---\ndate: 2024-05-01\nauthor: Ann\n---", CHANGELOG),
    "docs/migrate.md": ("# Migrating from v1", MIGRATION),
    "docs/gone.md": ("# Removed options", BY_TITLE),
    "docs/plans/cache.md": ("# Cache\n\n## Phase 1", DECISION),
    "docs/cache.md": ("# Cache\n\nStatus: proposed", DECISION),
    "docs/archive/usage.md": ("# Usage", OLD_VERSION),
    "sprig/templates/README.md": ("# Your project", TEMPLATE),
    "docs/id/usage.md": ("# Penggunaan\n\nJalankan perintah berikut ini.", TRANSLATION),
}
LEFT_OUT = {path: ("# Page", reason) for path, reason in BY_PATH.items()} | BY_CONTENT
in_every_mode = pytest.mark.parametrize("mode", ["edit", "history"])


def pages(openings):
    """Each page types the flag that RENAME takes away."""
    return {path: f"{opening}\n\n{TYPED}" for path, opening in openings.items()}


def reported(result):
    return sorted(finding.doc.path for finding in result.findings if finding.name == "--retries")


LEFT_OUT_PAGES = pages({path: opening for path, (opening, _) in LEFT_OUT.items()})
REASONS = {path: reason for path, (_, reason) in LEFT_OUT.items()}


@in_every_mode
def test_a_page_about_a_feature_is_checked(tmp_path, mode):
    result = scan_sprig(tmp_path, mode, pages(FEATURE_PAGES), RENAME)
    assert (reported(result), result.left_out) == (sorted(FEATURE_PAGES), ())


@in_every_mode
def test_a_page_of_another_day_or_language_is_left_out_and_counted(tmp_path, mode):
    result = scan_sprig(tmp_path, mode, LEFT_OUT_PAGES, RENAME)
    assert (result.findings, dict(result.left_out)) == ((), REASONS)


@in_every_mode
def test_include_paths_overrules_every_guess(tmp_path, mode):
    result = scan_sprig(tmp_path, mode, LEFT_OUT_PAGES, RENAME, include_paths=("**",))
    assert (reported(result), result.left_out) == (sorted(LEFT_OUT), ())


@table(
    "glob, path",
    ("a guess from the path", "CHANGELOG.md", "CHANGELOG.md"),
    ("a guess from the text", "docs/history.md", "docs/history.md"),
    ("by its folder", "docs/v1", "docs/v1/usage.md"),
    ("by a pattern", "**/*.fr.md", "README.fr.md"),
)
def test_include_paths_takes_only_what_it_names(tmp_path, glob, path):
    result = scan_sprig(tmp_path, "edit", LEFT_OUT_PAGES, RENAME, include_paths=(glob,))
    assert (reported(result), dict(result.left_out).keys()) == ([path], REASONS.keys() - {path})


@table(
    "path, text",
    ("by its path", "CHANGELOG.md", TYPED),
    ("by its text", "docs/history.md", "## 1.2.0\n\n" + TYPED),
)
def test_a_page_that_the_change_wrote_is_counted(tmp_path, path, text):
    result = play(tmp_path, "edit", SPRIG | RENAME, {path: text})
    assert (lines(result), result.left_out) == ([], ((path, CHANGELOG),))


def test_a_section_about_the_past_makes_no_claim_on_a_page_that_is_included(tmp_path):
    changelog = {"CHANGELOG.md": f"# Changelog\n\n{TYPED}\n## 1.2.0\n\n{TYPED}"}
    result = scan_sprig(tmp_path, "edit", changelog, RENAME, include_paths=("CHANGELOG.md",))
    assert lines(result) == ["CHANGELOG.md:4 cli-flag-undefined --retries"]


def test_only_pages_below_the_path_asked_for_are_counted(tmp_path):
    result = scan_sprig(tmp_path, "full", LEFT_OUT_PAGES, {}, under=("docs/releases",))
    assert [path for path, _ in result.left_out] == ["docs/releases/spring.md", "docs/releases/v1.2.md"]


def test_vendored_trees_and_test_input_outside_the_manual_are_no_pages(tmp_path):
    paths = ("vendor/a/README.md", "tests/fixtures/a.md", "docs/node_modules/a/README.md")
    result = scan_sprig(tmp_path, "history", dict.fromkeys(paths, TYPED), RENAME)
    assert (result.findings, result.left_out) == ((), ())


@table(
    "paths, frozen",
    ("latest beside next", ["site/latest/cli.md", "site/next/cli.md"], ["site/latest/cli.md"]),
    ("stable beside latest", ["docs/latest/a/cli.md", "docs/stable/a/cli.md"], ["docs/stable/a/cli.md"]),
    ("only the front page is shared", ["docs/dev/index.md", "docs/stable/index.md"], []),
    ("the only channel", ["site/latest/cli.md"], []),
    ("a folder on another topic", ["docs/dev/index.md", "docs/latest/cli.md", "docs/latest/index.md"], []),
)
def test_a_released_copy_gives_way_to_the_pages_that_are_edited(tmp_path, paths, frozen):
    result = scan_sprig(tmp_path, "edit", dict.fromkeys(paths, TYPED), RENAME)
    assert reported(result) == [path for path in paths if path not in frozen]
    assert [path for path, _ in result.left_out] == frozen
