import pytest
from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced
from scans import play


def doc(request):
    return {"docs/api.md": fenced(request)}


def flask(*paths, more="", methods='"GET"'):
    views = "".join(
        f'@app.route("{path}", methods=[{methods}])\ndef view{number}():\n    return ""\n\n\n'
        for number, path in enumerate(paths)
    )
    return {"app.py": "from flask import Flask\n\napp = Flask(__name__)\n\n\n" + views + more}


def fastapi(prefix):
    return {
        "tally/main.py": "from fastapi import FastAPI\n\nfrom .entries import router\n\napp = FastAPI()\n"
        f"app.include_router(router, prefix={prefix})\n",
        "tally/entries.py": "from fastapi import APIRouter\n\nrouter = APIRouter()\n\n\n"
        '@router.get("/entries")\ndef entries():\n    return []\n',
    }


def django(path):
    return {"urls.py": f'from django.urls import path\n\nurlpatterns = [path("{path}", views.entry)]\n'}


def express(code):
    return {"server.js": "const express = require('express')\nconst app = express()\n" + code + "\n"}


def go(code, imported="net/http", parameters=""):
    return {"main.go": f'package main\n\nimport "{imported}"\n\nfunc serve({parameters}) {{\n{code}\n}}\n'}


def gin(group):
    return go(f'r := gin.Default()\nv := r.Group("{group}")\nv.GET("/entries", list)', "github.com/gin-gonic/gin")


def chi(group):
    code = f'r := chi.NewRouter()\nr.Route("{group}", func(r chi.Router) {{\nr.Get("/entries", list)\n}})\n'
    return go(code + 'http.ListenAndServe(":80", r)', "github.com/go-chi/chi/v5")


ENTRIES = doc("GET /entries") | flask("/entries", "/health")
WITHOUT = flask("/health")
V1 = doc("curl localhost:8000/v1/entries")
MUX = 'mux := http.NewServeMux()\nmux.HandleFunc("GET /health", health)\n'
LOOP = "for source, target := range aliases {\nmux.Handle(source, redirect(target))\n}\n"

ROWS = rows_of(
    "route-undefined",
    reports("removed", "edit", ENTRIES, WITHOUT, "docs/api.md:2 /entries"),
    reports("another method", "edit", ENTRIES, flask("/entries", methods='"POST"'), "docs/api.md:2 /entries"),
    reports(
        "left in a test",
        "edit",
        ENTRIES,
        WITHOUT | {"tests/test_a.py": 'client.get("/entries")\n'},
        "docs/api.md:2 /entries",
    ),
    reports(
        "beside an old catch-all",
        "edit",
        ENTRIES | flask("/entries", "/<path:page>"),
        flask("/<path:page>"),
        "docs/api.md:2 /entries",
    ),
    reports(
        "prefix changed in another file", "edit", V1 | fastapi('"/v1"'), fastapi('"/v2"'), "docs/api.md:2 /v1/entries"
    ),
    reports(
        "Django",
        "edit",
        doc("GET /entries/7/") | django("entries/<int:pk>/"),
        django("items/<int:pk>/"),
        "docs/api.md:2 /entries/<int:pk>/",
    ),
    reports(
        "Express",
        "edit",
        doc("curl -X DELETE http://localhost:3000/entries/7") | express("app.delete('/entries/:id', remove)"),
        express("app.delete('/items/:id', remove)"),
        "docs/api.md:2 /entries/:id",
    ),
    reports(
        "left in a bundle that was not rebuilt",
        "edit",
        ENTRIES | {"static/app.js": express("app.get('/entries', list);" + "f();" * 20_000 + "\n" * 100)["server.js"]},
        WITHOUT,
        "docs/api.md:2 /entries",
    ),
    reports(
        "net/http",
        "edit",
        doc("GET /entries") | go(MUX + 'mux.HandleFunc("GET /entries", list)'),
        go(MUX),
        "docs/api.md:2 /entries",
    ),
    reports(
        "below a prefix that is not known",
        "edit",
        doc("GET /entries") | fastapi("settings.prefix"),
        {"tally/entries.py": "from fastapi import APIRouter\n\nrouter = APIRouter()\n"},
        "docs/api.md:2 /entries",
    ),
    reports("gin", "edit", V1 | gin("/v1"), gin("/v2"), "docs/api.md:2 /v1/entries"),
    reports("chi", "edit", V1 | chi("/v1"), chi("/v2"), "docs/api.md:2 /v1/entries"),
    reports(
        "among served ones",
        "full",
        doc("GET /totals\nGET /aa\nGET /bb\nGET /cc") | flask("/aa", "/bb", "/cc"),
        {},
        "docs/api.md:2 /totals",
    ),
    quiet(
        "another server",
        "edit",
        ENTRIES | doc("curl https://api.github.com/entries"),
        WITHOUT,
        {"/entries": "no claim"},
    ),
    quiet(
        "parameter renamed",
        "edit",
        doc("GET /entries/{id}") | flask("/entries/<id>"),
        flask("/entries/<int:key>"),
        {"/entries/{id}": "holds"},
    ),
    quiet("a parameter now takes it", "edit", ENTRIES, flask("/<kind>"), {"/entries": "holds"}),
    quiet("a new catch-all", "edit", ENTRIES, flask("/health", "/<path:rest>"), {"/entries": "a_catch_all_was_added"}),
    quiet(
        "prefix now known only at run time",
        "edit",
        V1 | fastapi('"/v1"'),
        fastapi("settings.prefix"),
        {"/v1/entries": "holds"},
    ),
    quiet(
        "prefix was known only at run time",
        "edit",
        doc("GET /entries") | fastapi("settings.prefix"),
        fastapi('"/v1"'),
        {"/entries": "prefix_became_known"},
    ),
    quiet(
        "moved to another file",
        "edit",
        ENTRIES,
        WITHOUT | {"api.py": flask("/entries")["app.py"]},
        {"/entries": "holds"},
    ),
    quiet(
        "moved to an unknown framework",
        "edit",
        ENTRIES,
        WITHOUT | {"api.rb": 'get "/entries" do\nend\n'},
        {"/entries": "path_turned_up_elsewhere"},
    ),
    quiet(
        "also served from a table",
        "edit",
        doc("GET /entries")
        | go(MUX + 'aliases := map[string]string{"GET /entries": "/health"}\n' + LOOP)
        | {"old.go": go('http.HandleFunc("/entries", list)')["main.go"]},
        {"old.go": False},
        {"/entries": "path_turned_up_elsewhere"},
    ),
    quiet(
        "a sample of an earlier version",
        "edit",
        ENTRIES | doc("# v3: polling\nGET /entries"),
        WITHOUT,
        {"/entries": "no claim"},
    ),
    quiet(
        "a sample of the old way",
        "edit",
        ENTRIES | {"docs/api.md": "Before:\n\n" + fenced("GET /entries")},
        WITHOUT,
        {"/entries": "no claim"},
    ),
    quiet(
        "half-written file",
        "edit",
        ENTRIES,
        flask("/health", more='@app.route("/entries"\ndef ('),
        {"/entries": "a_catch_all_was_added"},
        skipped=("app.py",),
    ),
    quiet(
        "the docs say it is gone",
        "edit",
        ENTRIES | {"docs/api.md": "`GET /entries` was removed.\n"},
        WITHOUT,
        {"/entries": "no claim"},
    ),
    quiet(
        "an example's route",
        "edit",
        doc("GET /entries") | {"examples/app.py": flask("/entries")["app.py"]},
        {"examples/app.py": False},
        {"/entries": "did not hold before"},
    ),
    quiet(
        "a page about some other server",
        "full",
        doc("GET /totals\nGET /health") | WITHOUT,
        {},
        {"/totals": "page_is_about_another_server"},
    ),
    quiet(
        "only an example serves it",
        "full",
        doc("GET /entries") | {"examples/app.py": flask("/entries")["app.py"]},
        {},
        {"/entries": "route of an example that the page does not name"},
    ),
    quiet(
        "a catch-all matches",
        "full",
        doc("GET /totals\nGET /aa\nGET /bb\nGET /cc") | flask("/aa", "/bb", "/cc", "/<path:rest>"),
        {},
        {"/totals": "a_catch_all_matches"},
    ),
    quiet(
        "in a table of the code",
        "full",
        doc("GET /totals\nGET /aa\nGET /bb\nGET /cc")
        | flask("/aa", "/bb", "/cc", more='PAGES = {"/totals": totals}\n'),
        {},
        {"/totals": "is_spelled_in_the_code"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def test_says_where_the_handler_answers_now(tmp_path):
    (finding,) = play(tmp_path, "edit", ENTRIES, flask("/items", "/health")).findings
    assert finding.suggestion == "Its handler now answers at /items."


@pytest.mark.parametrize(
    ("stated", "count"),
    [
        ("Base URL: `http://localhost:8000/api`", 1),
        ("## Base URL\n\n" + fenced("http://localhost:8000/api/"), 1),
        ("All paths are relative to `/api`.", 1),
        ("Base URL: `https://api.github.com/api`", 0),
        ("See `/api`.", 0),
    ],
)
def test_requests_are_below_the_base_path_that_the_page_states(tmp_path, stated, count):
    before = flask("/api/pages") | {"docs/api.md": f"{stated}\n\nCall `GET /pages`.\n"}
    assert len(play(tmp_path, "edit", before, flask("/api/leaves")).findings) == count
