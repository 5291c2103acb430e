import pytest
from reader_checks import assert_reads

from docsdrift.code import python

OS = "import os\n"
SETTINGS = "from pydantic_settings import BaseSettings\nclass S(BaseSettings):\n"
CASES = {
    "reads": (
        OS + "os.environ['A_A']\nos.getenv('A_B', '2')\nos.environ.get('_A_C') or 3\n'A_D' in os.environ",
        ["$A_A", "$A_B=2", "$_A_C=3", "$A_D"],
    ),
    "writes": (OS + "os.environ['A_A'] = '1'\ndel os.environ['A_B']\nrun(env={'A_C': '1'})\nset_env('A_D', 1)", []),
    "a name in a constant": ("from os import environ as e\nKEY = 'A_' + 'A'\ne.get(KEY)", ["$A_A"]),
    "lower case only from the real environment": (OS + "os.getenv('no_proxy')\nenv.get('name')", ["$no_proxy"]),
    "a request's environ": ("def app(environ, start_response):\n    environ['PATH_INFO']", []),
    "a helper": (
        OS + "def number(name, default):\n    return int(os.getenv(name, default))\nnumber('A_A', 5)",
        ["$A_A=5"],
    ),
    "a helper that adds a prefix": (
        OS + "def env(key):\n    return os.getenv(f'A_{key}')\nenv('PORT')",
        ["$A_PORT", "$A_*"],
    ),
    "a helper of another file": ("from .util import env_bool\nenv_bool('A_A', default=True)", ["$A_A=true"]),
    "a search by prefix": (OS + "[k for k in os.environ if k.startswith('A_')]", ["$A_*"]),
    "a helper that may be given a prefix": ("proxy_from_env('KILN')", ["$KILN", "$KILN_*"]),
    "environs": ("env.int('A_A', 5)", ["$A_A=5"]),
    "decouple": ("from decouple import config\nconfig('A_A', default=1)", ["$A_A=1"]),
    "pydantic-settings": (
        SETTINGS + "    model_config = SettingsConfigDict(env_prefix='a_')\n    port: int = 80\n"
        "    key: str = Field(..., alias='OTHER_KEY')\n    _private: int = 1\n    kind: ClassVar[int] = 1",
        ["$A_PORT=80", "$OTHER_KEY"],
    ),
    "pydantic 1": (
        SETTINGS + "    port: int = Field(80)\n    class Config:\n        env_prefix = 'A_'",
        ["$A_PORT=80"],
    ),
    "nested settings": (
        "class Db(BaseModel):\n    host: str = 'h'\n" + SETTINGS + "    db: Db\n"
        "    model_config = {'env_prefix': 'A_', 'env_nested_delimiter': '__'}",
        ["$A_DB__HOST=h", "$A_DB", "$A_DB__* automatic"],
    ),
    "a model is no settings class": ("class M(BaseModel):\n    port: int = 80", []),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    assert_reads(python, text, expected)
