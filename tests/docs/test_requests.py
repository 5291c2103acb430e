import pytest

from docsdrift.docs.formats import read_page
from docsdrift.docs.requests import requests


def fenced(text, language="sh"):
    return f"```{language}\n{text}\n```\n"


CLAIMS = {
    "prose": ("Intro.\nCall `GET /a/:id?x=1`, or POST /b.", ["2 GET /a/:id", "2 POST /b"]),
    "heading": ("## `DELETE` `/a/{id}`", ["1 DELETE /a/{id}"]),
    "two methods": ("`GET, POST /a`", ["1 GET /a", "1 POST /a"]),
    "a request to": ("Send a `PUT` request to `/a/<id>`.", ["1 PUT /a/<id>"]),
    "table": ("| Path | Method |\n| - | - |\n| `/a` | GET |", ["3 GET /a"]),
    "http block": (fenced("POST /a HTTP/1.1\nHost: localhost:80", "http"), ["2 POST /a"]),
    "curl": (fenced("curl -s \\\n  'http://localhost:8000/a/7?x=1' | jq"), ["3 GET /a/7"]),
    "curl with a method": (fenced("curl -XPUT -d @a/b https://api.example.com/a"), ["2 PUT /a"]),
    "curl with data": (fenced('curl -H "Origin: x" --data x=1 "$BASE_URL/a"'), ["2 POST /a"]),
    "curl with a redirect target": (fenced("curl -e http://localhost/r <your-host>:<port>/a"), ["2 GET /a"]),
    "inline curl": ("Try `curl 127.0.0.1:80/a`.", ["1 GET /a"]),
    "http client": (fenced("http POST :8000/a x=1\nhttp :8000/b"), ["2 POST /a", "3  /b"]),
    "fetch": (fenced("fetch('/a')\nfetch(`/b/${id}`, {\n method: 'POST'})", "js"), ["2 GET /a", "3 POST /b/${id}"]),
    "requests": (fenced('requests.put("http://localhost/a", json=x)', "python"), ["2 PUT /a"]),
    "a third party": (fenced("curl https://api.github.com/a") + "`GET https://api.github.com/a`", []),
    "a third party's variable": (fenced("curl $GITHUB_API/a"), []),
    "a third party's Host": (fenced("GET /a HTTP/1.1\nHost: api.github.com", "http"), []),
    "removed": ("`GET /a` was removed.\n\nThe old `GET /b` is gone.", []),
    "removed, in a table": ("| M | P | N |\n| - | - | - |\n| GET | /a | Removed in 2.0 |", []),
    "history": ("# Tool\n## Changelog\n\n`GET /a`", []),
    "a family of paths": ("`GET /a/*` and `GET /b/...`", []),
    "methods with a slash": ("Use GET/POST, or GET / POST.", []),
    "a path that is put together": (fenced("fetch('/a/' + id)", "js"), []),
    "a path alone": ("Open `/etc/hosts` or http://localhost/a.", []),
}


@pytest.mark.parametrize(("text", "expected"), CLAIMS.values(), ids=CLAIMS)
def test_requests(text, expected):
    assert [f"{claim.line} {claim.usage} {claim.name}" for claim in requests(read_page("a.md", text))] == expected
