from checks.extra_cases import fenced, found, scan, table

CHECK = "route-undefined"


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


@table(
    "mode, before, after, name",
    ("removed", "edit", ENTRIES, WITHOUT, "/entries"),
    ("another method", "edit", ENTRIES, flask("/entries", methods='"POST"'), "/entries"),
    ("left in a test", "edit", ENTRIES, WITHOUT | {"tests/test_a.py": 'client.get("/entries")\n'}, "/entries"),
    ("beside an old catch-all", "edit", ENTRIES | flask("/entries", "/<path:page>"), flask("/<path:page>"), "/entries"),
    ("prefix changed in another file", "edit", V1 | fastapi('"/v1"'), fastapi('"/v2"'), "/v1/entries"),
    (
        "Django",
        "edit",
        doc("GET /entries/7/") | django("entries/<int:pk>/"),
        django("items/<int:pk>/"),
        "/entries/<int:pk>/",
    ),
    (
        "Express",
        "edit",
        doc("curl -X DELETE http://localhost:3000/entries/7") | express("app.delete('/entries/:id', remove)"),
        express("app.delete('/items/:id', remove)"),
        "/entries/:id",
    ),
    (
        "left in a bundle that was not rebuilt",
        "edit",
        ENTRIES | {"static/app.js": express("app.get('/entries', list);" + "f();" * 20_000 + "\n" * 100)["server.js"]},
        WITHOUT,
        "/entries",
    ),
    ("net/http", "edit", doc("GET /entries") | go(MUX + 'mux.HandleFunc("GET /entries", list)'), go(MUX), "/entries"),
    (
        "below a prefix that is not known",
        "edit",
        doc("GET /entries") | fastapi("settings.prefix"),
        {"tally/entries.py": "from fastapi import APIRouter\n\nrouter = APIRouter()\n"},
        "/entries",
    ),
    ("gin", "edit", V1 | gin("/v1"), gin("/v2"), "/v1/entries"),
    ("chi", "edit", V1 | chi("/v1"), chi("/v2"), "/v1/entries"),
    (
        "among served ones",
        "plain",
        doc("GET /totals\nGET /aa\nGET /bb\nGET /cc") | flask("/aa", "/bb", "/cc"),
        {},
        "/totals",
    ),
)
def test_reports(tmp_path, mode, before, after, name):
    assert found(tmp_path, CHECK, mode, before, after) == [f"docs/api.md:2 {name}"]


@table(
    "mode, before, after",
    ("another server", "edit", ENTRIES | doc("curl https://api.github.com/entries"), WITHOUT),
    ("parameter renamed", "edit", doc("GET /entries/{id}") | flask("/entries/<id>"), flask("/entries/<int:key>")),
    ("a parameter now takes it", "edit", ENTRIES, flask("/<kind>")),
    ("a new catch-all", "edit", ENTRIES, flask("/health", "/<path:rest>")),
    ("prefix now known only at run time", "edit", V1 | fastapi('"/v1"'), fastapi("settings.prefix")),
    (
        "prefix was known only at run time",
        "edit",
        doc("GET /entries") | fastapi("settings.prefix"),
        fastapi('"/v1"'),
    ),
    ("moved to another file", "edit", ENTRIES, WITHOUT | {"api.py": flask("/entries")["app.py"]}),
    ("moved to an unknown framework", "edit", ENTRIES, WITHOUT | {"api.rb": 'get "/entries" do\nend\n'}),
    (
        "also served from a table",
        "edit",
        doc("GET /entries")
        | go(MUX + 'aliases := map[string]string{"GET /entries": "/health"}\n' + LOOP)
        | {"old.go": go('http.HandleFunc("/entries", list)')["main.go"]},
        {"old.go": False},
    ),
    ("a sample of an earlier version", "edit", ENTRIES | doc("# v3: polling\nGET /entries"), WITHOUT),
    ("a sample of the old way", "edit", ENTRIES | {"docs/api.md": "Before:\n\n" + fenced("GET /entries")}, WITHOUT),
    ("half-written file", "edit", ENTRIES, flask("/health", more='@app.route("/entries"\ndef (')),
    ("the docs say it is gone", "edit", ENTRIES | {"docs/api.md": "`GET /entries` was removed.\n"}, WITHOUT),
    (
        "an example's route",
        "edit",
        doc("GET /entries") | {"examples/app.py": flask("/entries")["app.py"]},
        {"examples/app.py": False},
    ),
    ("a page about some other server", "plain", doc("GET /totals\nGET /health") | WITHOUT, {}),
)
def test_stays_quiet(tmp_path, mode, before, after):
    assert found(tmp_path, CHECK, mode, before, after) == []


def test_says_where_the_handler_answers_now(tmp_path):
    (finding,) = scan(tmp_path, CHECK, "edit", ENTRIES, flask("/items", "/health")).findings
    assert finding.suggestion == "Its handler now answers at /items."
