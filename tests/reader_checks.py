"""What must hold for every reader, on every row of its table."""

from fact_summary import summary


def assert_reads(reader, text, expected):
    facts = reader.read(text)
    assert summary(facts) == expected, summary(facts)
    assert not facts.unparsable
    assert summary(reader.read(text.replace("\n", "\r\n"))) == expected
    if any(not line.startswith("$") or "*" in line for line in expected):
        assert any(mark in text.encode() for mark in reader.OPTION_MARKS)
    for end in range(0, len(text), 7):
        cut = reader.read(text[:end])
        assert all(0 < fact.line <= text[:end].count("\n") + 1 for fact in (*cut.flags, *cut.variables))
