import pytest
from report.samples import RENAMED

from docsdrift.model.findings import Result
from docsdrift.report.github_format import render_github

CUT = "::notice title=docs-drift::GitHub annotates only 10 of these 11 findings. The log has them all."
SKIPPED = "::notice file=a.md,title=docs-drift::a.md was skipped: is not text"


@pytest.mark.parametrize(("count", "notices"), [(10, [SKIPPED]), (11, [CUT, SKIPPED])])
def test_the_first_notice_says_when_github_will_drop_annotations(count, notices):
    lines = render_github(Result((RENAMED,) * count, skipped=(("a.md", "is not text"),))).splitlines()
    assert sum(line.startswith("::error ") for line in lines) == count
    assert [line for line in lines if line.startswith("::notice ")] == notices
