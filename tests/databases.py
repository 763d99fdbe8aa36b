"""A PostgreSQL server of the tests' own, and a place for a journal in either store."""

import hashlib
import hmac
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest

from systems import lacks, needs_posix

PASSWORD = "hunter2-of-the-tests"
SCHEMA = "genesys_journal"

only_sqlite = pytest.mark.parametrize("place", ["sqlite"], indirect=True)


class Server:
    """In a temporary folder, on a free loopback port and no socket file. `ana` owns the database `club`."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.data = programs, folder, folder / "data"
        self.as_owner = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
        (folder / "password").write_text(PASSWORD)
        if self.as_owner:  # PostgreSQL refuses to run as root.
            for path in (folder, folder / "password"):
                shutil.chown(path, **self.as_owner)
        login = ["-U", "admin", "--pwfile", "password", "-A", "scram-sha-256"]
        self.run(programs / "initdb", "-D", self.data, *login, "-E", "UTF8", "--no-locale", "--no-sync")
        # A server finds its translations by a locale's name, so any locale will do for German.
        (folder / "de_DE.utf8").symlink_to("/usr/lib/locale/C.utf8")
        self.certificate = self.certify("server")
        (self.data / "postgresql.auto.conf").write_text(
            "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\nssl = on\n"
            f"ssl_cert_file = '{self.certificate}'\nssl_key_file = '{folder}/server.key'\n"
        )

    def run(self, *command):
        options = {"cwd": self.folder, "env": os.environ | {"LOCPATH": str(self.folder), "LANGUAGE": ""}}
        done = subprocess.run(command, capture_output=True, text=True, **options, **self.as_owner)
        assert done.returncode == 0, done.stdout + done.stderr

    def certify(self, name):
        key = f"-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout {name}.key"
        subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
        self.run("openssl", *f"req -x509 {key} {subject} -out {name}.crt".split())
        (self.folder / f"{name}.key").chmod(0o600)
        return self.folder / f"{name}.crt"

    def start(self, messages="C"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        options = f"-p {self.port} -c lc_messages={messages}"
        self.run(self.programs / "pg_ctl", "start", "-D", self.data, "-l", "log", "-o", options)

    def stop(self):
        self.run(self.programs / "pg_ctl", "stop", "-D", self.data, "-m", "immediate")

    def url(self, user="ana", password=PASSWORD, database="club", port=None):
        return f"postgresql://{user}:{password}@127.0.0.1:{port or self.port}/{database}?sslmode=disable"

    def administer(self, *statements, database="club"):
        with connect(self.url("admin", database=database)) as connection:
            for statement in statements:
                connection.execute(statement)


def _verifier(password, salt=b"salt"):
    """SCRAM's stored form (RFC 5803), with one round in place of 4,096, which every connection would pay."""
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, 1)
    client, server = (hmac.digest(salted, name, "sha256") for name in (b"Client Key", b"Server Key"))
    parts = (b64encode(it).decode() for it in (salt, hashlib.sha256(client).digest(), server))
    return "SCRAM-SHA-256$1:{}${}:{}".format(*parts)


def _programs():
    found = [*filter(None, [shutil.which("initdb")]), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if found:
        return Path(found[0]).resolve().parent
    return lacks("PostgreSQL's initdb is neither on PATH nor under /usr/lib/postgresql")


@pytest.fixture(scope="session")
def postgres_server():
    needs_posix("starts PostgreSQL as on Linux or macOS")
    programs = _programs()
    with tempfile.TemporaryDirectory(prefix="gj-postgres-") as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        patch.setenv("PGPASSFILE", f"{folder}/none")
        server = Server(programs, Path(folder))
        server.start()
        try:
            role = f"CREATE ROLE ana LOGIN PASSWORD '{_verifier(PASSWORD)}'"
            admin = f"ALTER ROLE admin PASSWORD '{_verifier(PASSWORD)}'"
            server.administer(role, admin, "CREATE DATABASE club OWNER ana", database="postgres")
            yield server
        finally:
            server.stop()


@pytest.fixture
def postgres(postgres_server):
    """The server, with nothing in its database."""
    postgres_server.administer(f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE")
    return postgres_server


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Where there is no journal yet: a path, then a URL."""
    return (
        tmp_path / "campaign.db" if request.param == "sqlite" else request.getfixturevalue("postgres").url()
    )


def connect(place):
    if isinstance(place, Path):
        return sqlite3.connect(place, isolation_level=None)
    import psycopg

    return psycopg.connect(place, autocommit=True, options=f"-c search_path={SCHEMA}")


def sql(place, statement, *values):
    with closing(connect(place)) as connection:
        cursor = connection.execute(
            statement if isinstance(place, Path) else statement.replace("?", "%s"), values
        )
        return cursor.fetchall() if cursor.description else []


def drop_guards(place):
    if isinstance(place, Path):
        for (trigger,) in sql(place, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            sql(place, f"DROP TRIGGER {trigger}")
    else:
        sql(place, "ALTER TABLE stored_events DISABLE TRIGGER USER")
