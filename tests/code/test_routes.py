import pytest

from docsdrift.code import route_readers, routes
from docsdrift.model.api import Route

FASTAPI = "from fastapi import APIRouter, FastAPI\n"
CHI = 'package main\nimport "github.com/go-chi/chi/v5"\n'
GIN = 'package main\nimport (\n\t"github.com/gin-gonic/gin"\n\t"example.com/app/internal/users"\n)\n'
HTTP = 'package main\nimport "net/http"\n'


def joined(files):
    return routes.join({path: route_readers.read(path, text) for path, text in files.items()})


def handler(*decorators):
    return "".join(f"@{decorator}\ndef view(): ...\n" for decorator in decorators)


JOINED = {
    "flask methods": (
        {"a.py": "app = Flask(__name__)\n" + handler('app.route("/a")', 'app.route("/b", methods=["put", "POST"])')},
        ["GET /a", "POST /b", "PUT /b"],
    ),
    "flask registration replaces the blueprint's prefix": (
        {
            "app/auth.py": 'bp = Blueprint("a", __name__, url_prefix="/auth")\n' + handler('bp.post("/<int:id>")'),
            "app/__init__.py": "def create():\n app = Flask(__name__)\n from . import auth\n"
            ' app.register_blueprint(auth.bp)\n app.register_blueprint(auth.bp, url_prefix="/v2")\n',
        },
        ["POST /auth/<int:id>", "POST /v2/<int:id>"],
    ),
    "flask class views serve any method": (
        {"a.py": 'app = Flask(__name__)\napp.add_url_rule("/a", view_func=A.as_view("a"))\napi.add_resource(B, "/b")'},
        ["* /a", "* …/b"],
    ),
    "fastapi across three files": (
        {
            "src/app/main.py": FASTAPI + 'from app.api import api\nV = "/v1"\napp = FastAPI()\n'
            'app.include_router(api, prefix=f"/api{V}")',
            "src/app/api/__init__.py": "from .users import router as users\n"
            "api = APIRouter()\napi.include_router(users)",
            "src/app/api/users.py": 'router = APIRouter(prefix="/users")\n'
            + handler('router.get("")', 'router.put("/{id}")'),
        },
        ["GET /api/v1/users", "PUT /api/v1/users/{id}"],
    ),
    "fastapi factory and sub-application": (
        {
            "a.py": "def make():\n r = APIRouter(prefix='/r')\n @r.get('/x')\n def x(): ...\n return r\n"
            "app = FastAPI()\nsub = FastAPI()\nsub.include_router(make())\napp.mount('/sub', sub)"
        },
        ["GET /sub/r/x"],
    ),
    "a prefix from settings": (
        {"a.py": "app = FastAPI()\nr = APIRouter()\n" + handler("r.get('/x')") + "app.include_router(r, prefix=s.API)"},
        ["GET …/x"],
    ),
    "a router that nothing mounts": (
        {"a.py": "r = APIRouter(prefix='/v1')\n" + handler("r.get('/x')")},
        ["GET …/v1/x"],
    ),
    "a router from a dependency": (
        {"a.py": "from other import r\napp = FastAPI()\napp.include_router(r, prefix='/auth')"},
        ["* /auth/…"],
    ),
    "paths from a loop": ({"a.py": "app = Flask('a')\nfor n in N:\n app.add_url_rule('/n/' + n, n, v)"}, ["* /n/…"]),
    "routers that mount each other": (
        {
            "a.py": "a = APIRouter()\nb = APIRouter()\na.include_router(b)\nb.include_router(a)\n"
            + handler("a.get('/x')")
        },
        ["GET …/x"],
    ),
    "an unparsable file may serve anything": ({"a.py": "app = Flask('a')\ndef broken(:\n"}, ["* …"]),
    "python that only looks like it": (
        {"a.py": 'client.get("/x")\n# @app.get("/y")\n' + handler('mock.patch("/z")', 'patch("a.b")')},
        [],
    ),
    "django": (
        {
            "site/urls.py": 'urlpatterns = [path("blog/", include("blog.urls")), path("admin/", admin.site.urls)]\n'
            'urlpatterns += [path("v<int:n>/", include([path("ping", ping)]))]',
            "blog/urls.py": 'extra = [path("<slug:s>/", v)]\nurlpatterns = [re_path(r"^(?P<y>\\d{4})/$", v), *extra]',
        },
        ["* /blog/<slug:s>/", "* /blog/(?P<y>\\d{4})/", "* /admin/…", "* /v<int:n>/ping"],
    ),
    "django settings name the root": (
        {
            "site/settings.py": 'ROOT_URLCONF = "site.urls"',
            "site/urls.py": 'urlpatterns = [path("a", v)]',
            "plugin/urls.py": 'urlpatterns = [path("b", v)]',
        },
        ["* …/b", "* /a"],
    ),
    "django rest framework": ({"urls.py": 'urlpatterns = [path("api/", include(router.urls))]'}, ["* /api/…"]),
    "express across files": (
        {
            "app.js": "const users = require('./routes/users')\nconst app = express()\napp.use(cors())\n"
            "app.use('/users', auth, users)\napp.get('env')\napp.get(['/a', '/b'], (req, res) => {})",
            "routes/users.js": "const r = express.Router()\nr.get('/', list)\nr.route('/:id')\n"
            " .get(one)\n .put(save)\n"
            "module.exports = r",
        },
        ["GET /a", "GET /b", "GET /users", "GET /users/:id", "PUT /users/:id"],
    ),
    "typescript named export and factory": (
        {
            "src/app.ts": "import { a as first } from './a.js'\nimport make from './b'\nconst V = '/v1'\n"
            "const app: Express = express()\napp.use(`${V}/a`, first)\napp.use(V + '/b', make(db))",
            "src/a.ts": "export const a: Router = Router()\na.post<Params>('/x', h)",
            "src/b/index.ts": "export default (db) => {\n const r = Router()\n r.all('/y', h)\n return r\n}",
        },
        ["POST /v1/a/x", "* /v1/b/y"],
    ),
    "express application passed in": ({"a.js": "module.exports = (app) => { app.get('/x', h) }"}, ["GET …/x"]),
    "express mount of a dependency": ({"a.js": "const app = express()\napp.use('/q', graphql())"}, ["* /q/…"]),
    "http clients": ({"a.js": "axios.post('/x', body); api.get('/y', {a}); // app.get('/z', h)"}, []),
    "net/http": (
        {
            "m.go": HTTP + 'func main() {\n http.HandleFunc("/a", a)\n'
            " mux := http.NewServeMux()\n"
            " api := http.NewServeMux()\n"
            ' api.HandleFunc("GET /items/{id}", h)\n mux.Handle("/v1/", http.StripPrefix("/v1", api))\n'
            ' mux.HandleFunc("POST example.com/b", h)\n http.Get("/c")\n w.Header().Get("/d")\n}'
        },
        ["* /a", "GET /v1/items/{id}", "* /v1/", "POST /b"],
    ),
    "chi": (
        {
            "m.go": CHI + 'func main() {\n r := chi.NewRouter()\n r.Route("/a", func(r chi.Router) {\n'
            '  r.With(auth).Get("/{id}", h)\n  r.Group(func(r chi.Router) { r.Post("/", h) })\n })\n'
            ' r.Method(http.MethodPut, "/b", h)\n r.Mount("/admin", admin())\n r.Route("/c", more)\n}',
            "n.go": CHI + 'func admin() http.Handler {\n r := chi.NewRouter()\n r.Get("/x", h)\n return r\n}\n'
            'func more(r chi.Router) {\n r.Delete("/y", h)\n}',
        },
        ["GET /a/{id}", "POST /a", "PUT /b", "GET /admin/x", "DELETE /c/y"],
    ),
    "gin": (
        {
            "m.go": GIN + 'func main() {\n r := gin.Default()\n v1 := r.Group("/v1")\n {\n  v1.GET("/:id", h)\n }\n'
            ' users.Register(v1.Group("users"))\n r.Handle("PUT", "/b", h)\n}',
            "internal/users/u.go": GIN + 'func Register(g *gin.RouterGroup) {\n g.POST("", h)\n}\n'
            'func Other(g *gin.RouterGroup) {\n g.Any("/o", h)\n}',
        },
        ["POST /v1/users", "* …/o", "GET /v1/:id", "PUT /b"],
    ),
    "go router in a field": (
        {
            "a.go": CHI + "func New() *S {\n return &S{router: chi.NewRouter()}\n}",
            "b.go": CHI + 'func (s *S) routes() {\n s.router.Get("/x", s.x)\n}',
        },
        ["GET /x"],
    ),
}


@pytest.mark.parametrize(("files", "expected"), JOINED.values(), ids=JOINED)
def test_joined(files, expected):
    assert [f"{route.method} {route.path}" for route in joined(files)] == expected


def test_a_route_has_its_file_and_lines():
    text = 'app = FastAPI()\n\n@app.get(\n    "/a/{id}",\n)\ndef a(id):\n    return id\n'
    assert joined({"a.py": text}) == (Route("GET", "/a/{id}", 4, "a.py", "/a/{}", 7),)


def test_facts_say_when_paths_are_built():
    built, plain = (route_readers.read("a.js", f"const app = express(); app.get({path}, h)") for path in ("p", "'/p'"))
    assert len({built, plain}) == 2


@pytest.mark.parametrize(
    ("path", "served", "not_served"),
    [
        ("/a/{id}", ["/a/7", "/a/:id", "/a/<id>/", "/A/$ID?x=/y"], ["/a", "/a/7/b", "/b/7"]),
        ("/a/me", ["/a/me/"], ["/a/:id", "/a/{id}"]),
        ("/a/<int:id>.json", ["/a/7.json", "/a/{id}.json"], ["/a/7.xml"]),
        ("/a/{id:[0-9]{2}}/b", ["/a/12/b"], ["/a/12"]),
        ("/a/:id?", ["/a", "/a/7"], ["/a/7/8"]),
        ("/a{/:id}", ["/a", "/a/7"], ["/a/7/8"]),
        ("/a/{$}", ["/a/"], ["/a/b"]),
        ("/jobs:cancel", ["/jobs:cancel"], ["/jobs:start"]),
        *((f"/a/{rest}", ["/a/b/c"], ["/b"]) for rest in ("*", "*p", "<path:p>", "{p:path}", "{p...}", "…")),
        ("…/a/{id}", ["/a/7", "/api/v1/a/7"], ["/api/b/7"]),
    ],
)
def test_paths_match(path, served, not_served):
    assert [url for url in served + not_served if routes.matches(Route("GET", path, 1), "GET", url)] == served


@pytest.mark.parametrize(
    ("files", "served", "not_served"),
    [
        ({"u.py": r'urlpatterns = [re_path(r"^a/(?P<id>[^/.]+)/b\.json$", v)]'}, ["/a/7/b.json"], ["/a/7/8/b.json"]),
        ({"u.py": 'urlpatterns = [re_path(r"^a/(?:p-(\\d+)/)?$", v)]'}, ["/a/", "/a/p-2/"], ["/b"]),
        ({"u.py": 'urlpatterns = [re_path(r"^a/", v)]'}, ["/a/b/c"], ["/b"]),
        ({"m.go": HTTP + 'func f() { http.Handle("/a/", h) }'}, ["/a/b/c"], ["/b"]),
        ({"m.go": CHI + 'func f() { r := chi.NewRouter(); r.Handle("/a/", h) }'}, ["/a/"], ["/a/b"]),
    ],
)
def test_frameworks_match_in_their_own_way(files, served, not_served):
    assert [url for url in served + not_served if routes.find(joined(files), "", url)] == served


def test_methods_match():
    asked = ["", "GET", "HEAD", "OPTIONS", "POST"]
    served = {m: [a for a in asked if routes.matches(Route(m, "/a", 1), a, "/a")] for m in ("GET", "POST", "*")}
    assert served == {"GET": asked[:4], "POST": ["", "OPTIONS", "POST"], "*": asked}


def test_the_closest_route_is_found():
    table = [Route("GET", path, 1) for path in ("/*", "…/me", "/users/{id}", "/users/me")]
    found = [routes.find(table, "GET", url) for url in ("/users/me", "/users/7", "/x/me", "/x")]
    assert found == table[::-1]
    assert [routes.is_catch_all(route) for route in table] == [True, False, False, False]


@pytest.mark.parametrize("files", [files for files, _ in JOINED.values()], ids=JOINED)
def test_a_file_cut_anywhere_gives_whole_routes(files):
    for path, text in files.items():
        for end in range(0, len(text), 3):
            assert all(route.path.startswith(("/", "…")) for route in joined({path: text[:end]}))
