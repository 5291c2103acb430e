from checks import interface_rows
from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced, pyproject, two_packages

MODEL = "class Settings(BaseModel):\n    cache_dir: str\n    log_file: str\n    max_notes: int\n    colour: bool\n"
RENAMED = MODEL.replace("cache_dir", "cache_folder")
SAMPLE = fenced("cache_dir = 'a'", "log_file = 'b'", "max_notes = 1", "colour = true", language="toml")


def model(code):
    return {"stash/settings.py": code}


def serde(attribute):
    code = f'#[derive(Deserialize)]\n#[serde(rename_all = "kebab-case")]\nstruct C {{\n    {attribute}: u8,\n}}\n'
    return {"src/main.rs": code}


def schema(key):
    return {"schema.json": '{"type": "object", "properties": {\n"' + key + '": {"type": "string"}}}'}


ROWS = rows_of(
    "config-key-undefined",
    reports("pydantic, in a sample", "edit", SAMPLE, model(RENAMED), "README.md:2 cache_dir"),
    reports(
        "a plain word among its siblings", "edit", SAMPLE, model(MODEL.replace("colour", "hue")), "README.md:5 colour"
    ),
    reports("in a full scan", "full", {"README.md": SAMPLE} | model(RENAMED), {}, "README.md:2 cache_dir"),
    reports(
        "serde", "edit", {"README.md": "Set `max-rows`."} | serde("max_rows"), serde("cap"), "README.md:1 max-rows"
    ),
    reports(
        "JSON Schema", "edit", {"README.md": "## rootDir"} | schema("rootDir"), schema("top"), "README.md:1 rootDir"
    ),
    reports(
        "zod",
        "edit",
        {
            "README.md": "Set `db.poolSize`.",
            "c.ts": "const schema = z.object({ db: z.object({ poolSize: z.number() }) })",
        },
        {"c.ts": "const schema = z.object({ db: z.object({ pool: z.number() }) })"},
        "README.md:1 db.poolSize",
    ),
    reports(
        "a sample config, for a language with no reader",
        "edit",
        {"README.md": "Set `idle_time`.", "config.yml": "# idle_time: 5\n", "A.java": 'get("idle_time");'},
        {"A.java": 'get("idle");', "config.yml": "# idle: 5\n"},
        "README.md:1 idle_time",
    ),
    quiet(
        "the schema now extends another",
        "edit",
        {"README.md": "Set `peak_heat`.", "src/kiln.ts": "const kilnSchema = z.object({ peak_heat: z.number() });\n"},
        {"src/kiln.ts": "const kilnSchema = Heat.extend({ door: z.number() });\n"},
        {"peak_heat": "has_unread_keys"},
    ),
    quiet(
        "only the tag of another format keeps the name",
        "edit",
        {
            "README.md": "```yaml\npeak_heat: 5\n```\n",
            "kiln.go": 'type Kiln struct {\n\tPeak int `yaml:"peak_heat" json:"peak_heat"`\n}\n',
        },
        {"kiln.go": 'type Kiln struct {\n\tPeak int `yaml:"top" json:"peak_heat"`\n}\n'},
        {"peak_heat": "key of another format"},
    ),
    quiet(
        "an alias keeps it",
        "edit",
        {"README.md": "Set `max-rows`."} | serde("max_rows"),
        serde('#[serde(alias = "max-rows")]\n    cap'),
        {"max-rows": "no claim"},
    ),
    quiet(
        "a plain word alone",
        "edit",
        "Set `colour`.",
        model(MODEL.replace("colour", "hue")),
        {"colour": "did not hold before"},
    ),
    quiet(
        "another struct has it",
        "edit",
        {"README.md": SAMPLE, "stash/b.py": "class PenConfig(BaseModel):\n    colour: str\n"},
        model(MODEL.replace("colour", "hue")),
        {"colour": "key of an unknown section"},
    ),
    quiet(
        "still read by hand",
        "edit",
        {"README.md": SAMPLE, "stash/b.py": 'folder = raw["cache_dir"]\n'},
        model(RENAMED),
        {"cache_dir": "still_spelled"},
    ),
    quiet(
        "moved into a migration",
        "edit",
        SAMPLE,
        model(RENAMED + "\n\nupgrade(old.cache_dir)\n"),
        {"cache_dir": "key_was_written_anew"},
    ),
    quiet(
        "a placeholder",
        "full",
        SAMPLE.replace("cache_dir", "your_key"),
        {},
        {"your_key": "name_is_a_placeholder"},
    ),
    quiet(
        "among the keys of another program's data file",
        "full",
        {
            "README.md": fenced("gate: 1", "lane: 1", "pier: 1", "dock_fee: 1", language="yaml"),
            "config.example.yaml": "gate: 1\nlane: 1\npier: 1\n",
        },
        {},
        {"dock_fee": "no claim"},
    ),
    quiet(
        "a data file has it",
        "full",
        {"README.md": SAMPLE, "config.example.toml": "cache_dir = 'a'\n"} | model(RENAMED),
        {},
        {"cache_dir": "is_in_a_data_file"},
    ),
    quiet(
        "moved to a dependency's base class",
        "edit",
        {"README.md": "Set `cache_dir`."},
        model(MODEL.replace("BaseModel", "caches.Settings").replace("    cache_dir: str\n", "")),
        {"cache_dir": "owner_was_handed_over"},
    ),
    quiet(
        "flattened from a dependency's struct",
        "edit",
        {"README.md": "Set `max-rows`."} | serde("max_rows"),
        {"src/main.rs": serde("#[serde(flatten)] limits")["src/main.rs"].replace("u8", "caps::Limits")},
        {"max-rows": "owner_was_handed_over"},
    ),
    quiet(
        "serde renames only for reading",
        "edit",
        {"README.md": "Set `max-rows`."} | serde("max_rows"),
        serde('#[serde(rename(serialize = "out", deserialize = "max-rows"))] cap'),
        {"max-rows": "no claim"},
    ),
    project={"pyproject.toml": pyproject("stash")} | model(MODEL),
) + rows_of(
    "config-key-undefined",
    quiet(
        "a page of another package",
        "edit",
        two_packages(SAMPLE, {"one/settings.py": MODEL}),
        {"one/settings.py": RENAMED},
        {"cache_dir": "is_about_another_package"},
    ),
)


ROWS += interface_rows.ROWS


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
