"""The address of a program that the page is asked to fetch."""

from urllib.parse import unquote, urljoin, urlsplit

from runhere.errors import RunHereError
from runhere.messages import translate


def fetchable(source: str, page: str) -> str:
    """Resolve `source` against the page's address. Only HTTP(S) with no login is allowed."""
    try:
        address = urlsplit(urljoin(page, source))
    except ValueError:
        address = urlsplit("")
    if address.scheme not in ("http", "https") or "@" in address.netloc:
        raise RunHereError(translate("address_refused", address=source))
    return address.geturl()


def file_name(url: str) -> str:
    """The name of the file that an address ends in, or "program"."""
    return unquote(urlsplit(url).path.rpartition("/")[2]) or "program"
