"""Which files are secrets, and that git is kept from opening the tracked ones."""

import os

import pytest
from repos import git, make_repo, write

from docsdrift.repo import index
from docsdrift.repo.git import Git
from docsdrift.repo.secrets import is_secret, secrets_among
from docsdrift.repo.trees import WorkTree

SECRETS = """
.env .ENV .env.local .env-ci .env~ app.env app.env.production app.env.bak .envrc .flaskenv .dev.vars .dev.vars.test
id_rsa id_ed25519_sk id_rsa.old a.pem a.key a.p8 a.p12 a.pfx a.ppk a.jks a.keystore a.kdbx a.gpg
a.tfvars a.tfstate.backup
.netrc _netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials .dockercfg .vault-token .s3cfg .my.cnf kubeconfig
.kubeconfig auth.json credentials .credentials.json secret.txt secrets.yaml .secrets client_secret_1.json
service-account.json service_account_a.json .docker/config.json .ssh/config .aws/config .gnupg/a .kube/config
"""
OTHERS = """
.env.example .env.sample~ example.env .env.local.template secrets.dist.yml environment.py env.md secrets.py secrets.md
secrets/README.md id_rsa.pub keys.go auth.js config.json .env/README.md
"""


@pytest.mark.parametrize("folder", ["", "a/b/"])
def test_secrets_are_told_by_name_singly_and_in_a_listing(folder):
    secrets, others = ([folder + name for name in names.split()] for names in (SECRETS, OTHERS))
    assert [path for path in secrets + others if is_secret(path)] == secrets
    assert secrets_among("".join(path + "\0" for path in secrets + others).encode()) == sorted(secrets)


MANY = [f"{number}/{name}" for number in range(20) for name in (".env", f"{number}.pem", "app.env")]


@pytest.mark.parametrize(
    ("secrets", "others"),
    [
        pytest.param([".env", "[a].pem"], ["a.txt", ".env.example"], id="few"),
        pytest.param([*MANY, ".env", "a.pem"], ["0/.env.example", "0/a.md"], id="many"),
        pytest.param(MANY, ["example.pem", "example.env"], id="a template with the same ending"),
        pytest.param([*MANY, "0/secrets", "1/secrets"], ["docs/secrets/a.md"], id="a folder with the same name"),
    ],
)
def test_git_compares_every_tracked_file_but_the_secrets(tmp_path, secrets, others):
    """Each file keeps its size, so git can know of the change only by reading it."""
    root = make_repo(tmp_path, dict.fromkeys(secrets + others, "1"))
    untracked = ["new/sample.env", "new/secrets/a.md"]
    write(root, dict.fromkeys(secrets + others + untracked, "2"))
    assert WorkTree.around(str(root)).status.changed == {*others, *untracked}


def test_many_secrets_take_few_pathspecs(tmp_path):
    assert len(index.read(Git(str(make_repo(tmp_path, dict.fromkeys(MANY, "1"))))).without_secrets) == 3


def test_a_tracked_secret_exists_until_it_is_deleted(tmp_path):
    root = make_repo(tmp_path, {".env": "1", "a.pem": "1"})
    write(root, {"a.pem": False})
    assert WorkTree.around(str(root)).paths == {".env"}


def test_tracked_files_are_listed_once_for_each_state_of_the_index(tmp_path, monkeypatch):
    root = make_repo(tmp_path, {"a.txt": "1"}, commit=False)
    git(root, "add", "a.txt")
    asked, real = [], Git.run
    monkeypatch.setattr(Git, "run", lambda git, name, *a, **k: asked.append(name) or real(git, name, *a, **k))
    assert WorkTree.around(str(root)).status == WorkTree.around(str(root)).status
    assert asked.count("ls-files") == 1

    stamp = (root / ".git/index").stat()
    git(root, "mv", "a.txt", "a.pem")
    os.utime(root / ".git/index", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert WorkTree.around(str(root)).tracked == ("a.pem",)


def test_few_listings_are_kept(tmp_path):
    for number in range(index.MAX_KEPT + 1):
        index.read(Git(str(make_repo(tmp_path / str(number), {}, commit=False))))
    assert len(index._known) <= index.MAX_KEPT
