"""Rows of config-key-undefined for the files that declare an interface."""

from checks.rows import quiet, reports, rows_of
from checks.samples import fenced


def action(*inputs, folder="", output="url"):
    listed = "".join(f"  {name}:\n    description: |\n      default: none\n" for name in inputs)
    return {f"{folder}action.yml": f"inputs:\n{listed}outputs:\n  {output}:\n    description: Where\n"}


def step(uses, *more):
    rows = ("- with:", "    depth: 1", f"  uses: {uses}", "  id: go", *more)
    return {"README.md": fenced(*rows, language="yaml")}


def module(*variables, folder="", more=""):
    return {
        f"{folder}variables.tf": "".join(f'variable "{name}" {{\n  type = string\n}}\n' for name in variables) + more
    }


def block(source, *names):
    rows = ('module "a" {', *(f'  {name} = "x"' for name in names), f'  source = "{source}"', "}")
    return {"README.md": fenced(*rows, language="hcl")}


def values(text):
    return {"charts/ferry/values.yaml": text}


def compose(service, profile):
    return {"compose.yaml": f"services:\n  db:\n    image: a\n  {service}:\n    profiles:\n    - {profile}\n"}


def api(field, parameter):
    paths = f"paths:\n  /tides:\n    get:\n      parameters:\n        - name: {parameter}\n          in: query\n"
    schemas = f"components:\n  schemas:\n    Tide:\n      properties:\n        {field}:\n          type: string\n"
    return {"api/openapi.yaml": paths + schemas}


OURS = {"package.json": '{"name": "ferry", "repository": "ann/ferry"}'}
RENAMED = action("token", "levels")
ACTION_ROWS = rows_of(
    "config-key-undefined",
    reports("a step that uses us", "edit", step("ann/ferry@v2"), RENAMED, "README.md:3 depth"),
    reports(
        "an input that the code still asks for",
        "edit",
        step("./") | {"main.js": 'core.getInput("depth");\n'},
        RENAMED,
        "README.md:3 depth",
        needs="_is_tied",
    ),
    reports(
        "a step's output",
        "edit",
        step("ann/ferry@v2", "- run: echo ${{ steps.go.outputs.url }}"),
        action("token", "depth", output="link"),
        "README.md:6 url",
    ),
    reports(
        "a table of inputs", "edit", {"README.md": "| A | B |\n|-|-|\n| `depth` | x |"}, RENAMED, "README.md:3 depth"
    ),
    quiet("a step of another action", "edit", step("bob/ferry@v2"), RENAMED, {"depth": "not ours"}),
    quiet(
        "our other action", "edit", step("ann/ferry/up@v2") | action("depth", folder="up/"), RENAMED, {"depth": "holds"}
    ),
    project=OURS | action("token", "depth"),
)

OUTPUT = 'output "zone" {\n  value = 1\n}\n'
TABLES = (
    "## Inputs\n\n| A | B |\n|-|-|\n| [zone](#a) | x |\n| size | x |\n\n## Outputs\n\n| A | B |\n|-|-|\n| `zone` | x |"
)
WITHOUT_ZONE = module("size", "name", more=OUTPUT)
TERRAFORM_ROWS = rows_of(
    "config-key-undefined",
    reports("an input, not the output", "edit", {"README.md": TABLES}, WITHOUT_ZONE, "README.md:5 zone"),
    reports(
        "a module in the registry",
        "edit",
        block("ann/dock/aws", "zone") | {"go.mod": "module github.com/ann/terraform-aws-dock\n"},
        WITHOUT_ZONE,
        "README.md:3 zone",
    ),
    reports(
        "known by its keys", "edit", block("ann/dock/aws", "zone", "size", "name"), WITHOUT_ZONE, "README.md:3 zone"
    ),
    reports(
        "escaped underscores",
        "edit",
        {"README.md": "| A | B |\n|-|-|\n| a\\_b | x |"} | module("a_b", "c"),
        module("c"),
        "README.md:3 a_b",
    ),
    quiet(
        "another's module", "edit", block("bob/pier/aws", "zone", "size", "kind"), WITHOUT_ZONE, {"zone": "not ours"}
    ),
    quiet(
        "a submodule's page",
        "edit",
        {"sub/README.md": TABLES} | module("zone", folder="sub/"),
        WITHOUT_ZONE,
        {"zone": "already false, holds"},
    ),
    quiet(
        "moved to another file",
        "edit",
        block("./", "zone"),
        WITHOUT_ZONE | {"b.tf": 'variable "zone" {}\n'},
        {"zone": "no claim"},
    ),
    project=module("zone", "size", "name", more=OUTPUT),
)

LEVELS = "log:\n  level: info\n  json: false\naudit:\n  level: info\n"
LOST = values(LEVELS.replace("  level: info\n", "", 1))
SET = {"README.md": fenced("helm install a ann/ferry -f a/b.yaml --set audit.level=a,log.level=b")}
HELM_ROWS = rows_of(
    "config-key-undefined",
    reports("--set", "edit", SET, LOST, "README.md:2 log.level"),
    reports(
        "a sample of values",
        "edit",
        {
            "charts/ferry/README.md": fenced(
                "log:", "  level: a", "audit:", "  level: a", "x:", " log:", "  level: a", language="yaml"
            )
        },
        LOST,
        "charts/ferry/README.md:3 log.level",
    ),
    quiet(
        "another chart",
        "edit",
        {"README.md": fenced("helm install ferry bob/db --set log.level=b")},
        LOST,
        {"level": "not ours"},
    ),
    quiet(
        "a value in a comment", "edit", SET, values(LEVELS.replace("  level", "  # level", 1)), {"level": "no claim"}
    ),
    quiet(
        "a section that takes any key",
        "edit",
        SET,
        values("log: {}\naudit:\n  level: info\n"),
        {"level": "holds, keys are not listed"},
    ),
    quiet(
        "the program's own setting",
        "edit",
        {
            "README.md": "Without Helm, set `log.level`.",
            "a.go": 'type Log struct {\n\tLevel string `yaml:"level"`\n}\n',
        },
        LOST,
        {"level": "holds"},
    ),
    quiet(
        "a template still takes it",
        "edit",
        {
            "README.md": "With Helm, set `log.level`.",
            "charts/ferry/templates/a.yaml": "log: {{ toYaml .Values.log }}\n",
        },
        LOST,
        {"level": "chart_still_takes_it"},
    ),
    quiet(
        "no chart",
        "edit",
        {"README.md": "Set `a.b`.", "values.yaml": "a:\n  b: 1\n"},
        {"values.yaml": "a: 1\n"},
        {"b": "already false"},
    ),
    project={"charts/ferry/Chart.yaml": "name: ferry\n"} | values(LEVELS),
)

UP = {"README.md": fenced("docker compose --profile dev up -d db web", "docker compose exec db web")}
ROWS = (
    *ACTION_ROWS,
    *TERRAFORM_ROWS,
    *HELM_ROWS,
    *rows_of(
        "config-key-undefined",
        reports("a service", "edit", UP | compose("web", "dev"), compose("site", "dev"), "README.md:2 web"),
        reports("a profile", "edit", UP | compose("web", "dev"), compose("web", "local"), "README.md:2 dev"),
        reports(
            "OpenAPI",
            "edit",
            {"README.md": "Send `page_size`.\n\nRead `high_water`."} | api("high_water", "page_size"),
            api("peak", "limit"),
            "README.md:1 page_size",
            "README.md:3 high_water",
        ),
        reports(
            "a CMake option",
            "edit",
            {"README.md": fenced("cmake -DWITH_MAPS:BOOL=ON ."), "CMakeLists.txt": 'option(WITH_MAPS "Maps" OFF)\n'},
            {"CMakeLists.txt": "project(a)\n"},
            "README.md:2 WITH_MAPS",
        ),
    ),
)
