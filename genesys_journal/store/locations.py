"""Where a journal is: a file, or a campaign in PostgreSQL. Nothing that is shown of it holds a password."""

import os
import re
from dataclasses import field
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from genesys_journal.core import Frozen, JournalError, StoreError

DEFAULT_CAMPAIGN = "campaign"

# Also what was only meant as a URL: taken for a file's name, it would be shown, password and all.
_MEANT_AS_URL = re.compile(
    r"(?![./\\~]|[a-z]:[/\\]).*?(?:://|:.*@|postgres(?:ql)?:|password\s*=)", re.I | re.S
)
# A raw `/` or `?` in a password would pass its rest off as the database's name. The `@` left over tells.
_URL = (
    r"(?i)postgres(?:ql)?://(?:(?P<user>[^:/?]*)(?::(?P<password>[^/?]*))?@)?"
    r"(?P<hosts>[^@/?]*)(?:/(?P<dbname>[^@?]*))?(?:\?(?P<query>[^@]*))?"
)
_HOST = r"(?:\[(?P<ipv6>[0-9a-fA-F:.]+(?:%\w+)?)\]|(?P<name>[\w.%-]*))(?::(?P<port>[0-9]{1,5}))?"
_SHOWN_OPTIONS = ("campaign", "host", "port", "dbname", "user", "service", "sslmode", "sslrootcert")


class Address(Frozen):
    shown: str
    campaign: str
    options: dict[str, str] = field(repr=False)
    """For libpq, which is never given the URL itself: it quotes what it cannot read."""

    def __str__(self) -> str:
        return self.shown

    @property
    def identity(self) -> str:
        """The same for one campaign, whoever connects to it and with whatever options."""
        place = (self.options.get(name, "") for name in ("service", "host", "port", "dbname"))
        return "\n".join((*place, self.campaign))

    @classmethod
    def parse(cls, url: str) -> "Address":
        parts = re.fullmatch(_URL, url.strip())
        options = _options(parts) if parts else None
        if not parts or options is None or _has_a_stray_password(options):
            scheme = re.match(r"(?!postgres)([a-z][a-z0-9+]+)://", url)
            key = "postgres.other_scheme" if scheme else "postgres.malformed"
            raise StoreError(key, scheme=scheme and scheme[1])
        campaign = normalize("NFC", options.pop("campaign", DEFAULT_CAMPAIGN))
        if not re.fullmatch(r"[\w-]{1,63}", campaign):
            raise StoreError("postgres.campaign_name")
        return cls(_shown(parts), campaign, options)


StrPath = str | os.PathLike[str]
Where = StrPath | Address
Location = Path | Address
"""`str` of either may be shown."""


def locate(where: Where) -> Location:
    if isinstance(where, Address):
        return where
    name = os.fspath(where)
    is_url = _MEANT_AS_URL.match(name) if isinstance(where, str) else is_postgres_url(name)
    return Address.parse(name) if is_url else Path(name)


def file_at(where: StrPath) -> Path:
    """For what can only be a file. A URL that was taken for a file's name would show its password."""
    if not isinstance(location := locate(where), Path):
        raise JournalError("safety.not_a_file", place=location)
    return location


def is_postgres_url(text: str) -> bool:
    return bool(re.match(r"postgres(?:ql)?:/", text, re.IGNORECASE))


def _options(parts: re.Match[str]) -> dict[str, str] | None:
    hosts = [host for text in parts["hosts"].split(",") if (host := re.fullmatch(_HOST, text))]
    pairs = [pair.partition("=") for pair in (parts["query"] or "").split("&") if pair]
    if len(hosts) <= parts["hosts"].count(",") or not all(equals for _, equals, _ in pairs):
        return None
    written = {
        **{name: parts[name] for name in ("user", "password", "dbname")},
        "host": ",".join(host["ipv6"] or host["name"] for host in hosts),
        "port": ",".join(host["port"] or "" for host in hosts),
    }
    written = {name: value for name, value in written.items() if value}
    written |= {name: value for name, _, value in pairs}
    options = {name: unquote(value, errors="surrogateescape") for name, value in written.items()}
    # libpq would cut a value short at a NUL, and psycopg's error for a stray byte holds the whole text.
    return None if re.search("[\0\ud800-\udfff]", "".join(options.values())) else options


def _has_a_stray_password(options: dict[str, str]) -> bool:
    """As in `/club&password=…` or `user=ana:…`, where it would be shown as part of a name."""
    return ":" in options.get("user", "") or any("=" in options.get(name, "") for name in _SHOWN_OPTIONS)


def _shown(parts: re.Match[str]) -> str:
    """Only what is known to be harmless, since a mistyped `pasword=` is a password too."""
    user = f"{parts['user']}@" if parts["user"] else ""
    pairs = [pair for pair in (parts["query"] or "").split("&") if pair.partition("=")[0] in _SHOWN_OPTIONS]
    query = "?" + "&".join(pairs) if pairs else ""
    shown = f"postgresql://{user}{parts['hosts']}/{parts['dbname'] or ''}{query}"
    return re.sub(r"\s", lambda space: quote(space[0]), shown)
