import string

import pytest
from report.samples import RENAMED, made_up

from docsdrift.model.findings import Replacement
from docsdrift.report.clean import clean, clean_finding, clean_line, for_log

RANDOM = made_up(32)
WORD = "hunter2x9"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  a\tb\r\nc\u2028d ", "a b  c d"),
        ("\x1b[31mred\x1b[0m\x07\x00", "red"),
        ("a\u202eb\u200bc\U000e0041\ufe0f", "abc"),
        ("caf\udce9.md", "caf\ufffd.md"),
        ("caf\u00e9 \u65e5\u672c", "caf\u00e9 \u65e5\u672c"),
        ("a" * 160, "a" * 160),
        ("a" * 161, "a" * 157 + "..."),
    ],
)
def test_text_becomes_one_short_visible_line(text, shown):
    assert clean(text) == shown


@pytest.mark.parametrize(
    ("pattern", "secret"),
    [
        ("use {}", f"ghp_{made_up(36)}"),
        ("use {}", f"sk-{made_up(32, string.hexdigits.lower())}"),
        ("use {}", f"AKIA{made_up(16, string.ascii_uppercase + string.digits)}"),
        ("use {}", f"eyJ{made_up(12)}.eyJ{made_up(9)}.{made_up(4)}"),
        ("use {} here", RANDOM),
        ("postgres://app:{}@db/app", WORD),
        ("Authorization: Bearer {}", "0123456789abcdef"),
        ("DB_PASSWORD={} tool", "swordfish"),
        ("tool --api-key {}", WORD),
        ("tool --api-key={}", WORD),
        ('getenv("APP_SECRET", "{}")', "swordfish"),
        ('add_argument("--token", default="{}")', "swordfish"),
        ("| `DB_PASSWORD` | `{}` |", WORD),
        ("`--password` (default: `{}`)", WORD),
        ('"authToken": "{}"', "swordfish"),
        ('password: SecretStr = SecretStr("{}")', "swordfish"),
        ("API_KEY_PROD={}", WORD),
        ("FERRY_SECRET_THING={} ferry", "value"),
        ("export PASSWORD_FOR_ADMIN='{}'", "two words"),
        ("DB_PASSWORD={}", "1234"),
        ("DB_PW={}", "plum"),
        ("ferry --token-for-uploads={}", "swordfish"),
        ("ferry --api-key-backup {}", WORD),
        ('getenv("FERRY_TOKEN_GITHUB", "{}")', "swordfish"),
        ("| `FERRY_SECRET_THING` | `{}` |", WORD),
        ("hash_salt: {}", WORD),
        ("secret_key_base: {}", WORD),
        ('password = "{}"', "$3cretWord"),
        ("postgres://app:{}@db/app", "hunter@2x9"),
        ("app:{}@tcp(db:3306)/app", "swordfish"),
        ("/users?page=2&sig={}&all=1", WORD),
        ("curl -u ann:{} host", WORD),
        ("Set-Cookie: session={}; Secure", WORD),
        ("Your API key: {}", WORD),
        ("DB_PASSWORD    {}", WORD),
        ("| `DB_PASSWORD`" + " " * 50 + "| `{}` |", WORD),
    ],
)
def test_a_secret_is_masked(pattern, secret):
    assert clean(pattern.format(secret)) == pattern.format("[masked]")


@pytest.mark.parametrize(
    "text",
    [
        "MAX_TOKENS=100000 tool --token-file secrets/token.txt",
        "DB_PASSWORD: required",
        "FERRY_SECRET_THING: required",
        "TOKEN_LIFETIME=3600s PASSWORD_MIN_LENGTH=1024 SECRET_SCANNING=true",
        "TOKEN_TYPE=bearer SECRET_NAME=ferry-2 FERRY_SECRET_THING=$OTHER API_KEY_ENV=FERRY_KEY",
        "TOKEN_LIMIT=128000 TOKEN_TTL=604800 ferry --token-budget=large",
        "PASSWORD_HASHER=bcrypt TOKEN_ENCODING=cl100k_base SECRET_BACKEND=vault",
        "split(token_list=words, passes=many)",
        "Credential = $Credential",
        "--token TOKEN    OAuth2 token of the bot",
        "API_TOKEN    OAuth2 token of the bot",
        "/users?key=created_at&code=E12345&sort_key=line2a",
        "docker run --user nobody:nogroup",
        'tool --password="$dbPassword" --token=${TOKEN}',
        "API_KEY=$API_KEY tool --token <token> --password your-password",
        "| `API_TOKEN` | Credentials for the service |",
        'token = os.environ.get("TOOL_TOKEN")',
        "see 0123456789abcdef0123456789abcdef01234567",
        "src/components/UserProfileSettingsPanel/IndexPage.tsx",
        "https://example.invalid:8443/a/b",
        "--disable-http2-server-push-for-TLS13",
        "pip install sk-learn-extra-helpers-for-you",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert clean(text) == text


def test_a_secret_is_masked_where_the_cut_would_split_it():
    assert clean("x " * 70 + RANDOM + " y" * 50) == "x " * 70 + "[masked] y y y y..."


def test_a_secret_is_masked_though_an_invisible_character_splits_it():
    assert clean(RANDOM[:15] + "\u200b" + RANDOM[15:]) == "[masked]"


def test_the_default_of_a_secret_is_masked_in_every_field_and_is_not_offered_as_a_fix():
    finding = RENAMED._replace(
        check="default-mismatch",
        name="DB_PASSWORD",
        doc_quote="It is swordfish unless set.",
        problem="The default of DB_PASSWORD is marlinspike, not swordfish.",
        code_quote='FALLBACK = "marlinspike"',
        suggestion="Write `marlinspike`.",
        replacements=(Replacement(8, 6, "swordfish", "marlinspike"),),
        values=("swordfish", "marlinspike"),
    )
    assert clean_finding(finding) == finding._replace(
        doc_quote="It is [masked] unless set.",
        problem="The default of DB_PASSWORD is [masked], not [masked].",
        code_quote='FALLBACK = "[masked]"',
        suggestion="Write `[masked]`.",
        replacements=(),
    )


def test_the_padding_of_a_fix_is_not_offered_without_the_fix():
    fix = (Replacement(8, 6, "a", "b\u200bc"), Replacement(8, 9, "   ", " "))
    assert clean_finding(RENAMED._replace(replacements=fix)).replacements == ()


def test_a_long_replacement_is_kept_whole():
    fix = Replacement(8, 0, "docs/" + "old/" * 60 + "a.md", "docs/a.md")
    assert clean_finding(RENAMED._replace(replacements=(fix,))).replacements == (fix,)


def test_a_listing_keeps_its_indentation():
    assert clean_line("\t  x = 1\x1b[0m  ") == "      x = 1"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("::error::x", ": :error::x"),
        ("a ##[error]x ##vso[x]", "a ## [error]x ## vso[x]"),
        ("std::env, Vec<T>::new, ::1 and ## Title", "std::env, Vec<T>::new, ::1 and ## Title"),
    ],
)
def test_log_commands_are_broken_up(text, shown):
    assert for_log(text) == shown


def test_a_ruby_keyword_after_that_of_a_secret_is_shown():
    assert clean("def open(token:, retries: 3)") == "def open(token:, retries: 3)"
